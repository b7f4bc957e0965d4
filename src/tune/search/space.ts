import { rowsFor } from '../../bands/rows-for.ts';
import { amountOf } from '../../config/sections/common.ts';
import type { ParamConfig } from '../../config/sections/search.ts';
import { Fault, type Place } from '../../shared/fault.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { Table } from '../../tables/tree.ts';
import { type Leaf, leavesOf, withLeaf } from './params.ts';
import { gridOf, guessRange, guessStep } from './ranges.ts';
import type { Params, ParamValue, SearchedParam } from './result.ts';

const mostValues = 100_000;
const mostAxes = 100;

/** One param, and the values that it may take. Numbers are in order. */
export interface Axis extends Pick<SearchedParam, 'name' | 'range' | 'guessed'> {
  path: string[];
  values: ParamValue[];
  /** The scenario's own value, if it has one. */
  own: unknown;
}

/** An index into each axis's values. −1 leaves the param as the scenario has it. */
export type Point = readonly number[];

export interface Space {
  axes: Axis[];
  /** The scenario's params, with those that are held at a stated value. */
  start: Params;
  held: string[];
}

export interface Asked {
  name: string;
  stated: ParamConfig;
  /** Absent for a flag. */
  place?: Place;
}

interface Subject {
  label: string;
  params: Params;
  /** Params that the scenario's matrix sweeps: to search, or fixed by the label. */
  matrix: { names: string[]; isFixed: boolean };
  /** The params of all the config's scenarios. */
  others: readonly Params[];
  tables: readonly Table[];
  config: string;
}

export const startOf = (axes: readonly Axis[]): Point =>
  axes.map(({ values, own }) => values.indexOf(own as ParamValue));

export function paramsAt({ axes, start }: Space, point: Point): Params {
  return axes.reduce(
    (params, { path, values }, axis) => (point[axis]! < 0 ? params : withLeaf(params, path, values[point[axis]!])),
    start,
  );
}

/** With nothing asked for: the scenario's numbers, booleans and matrix. A text may be a mode with other metrics. */
export function spaceOf(subject: Subject, asked: readonly Asked[]): Space {
  const { label, params, matrix } = subject;
  const own = leavesOf(params);
  const seen = [...own, ...subject.others.flatMap((other) => leavesOf(other))];
  const isUsual = ({ name, value }: Leaf): boolean =>
    matrix.names.includes(name) ? !matrix.isFixed : typeof value === 'number' || typeof value === 'boolean';
  const isPin = ({ stated }: Asked): boolean => Array.isArray(stated) && stated.length === 1;
  const usual = asked.every(isPin)
    ? own.filter((leaf) => isUsual(leaf) && !asked.some(({ name }) => name === leaf.name))
    : [];
  const wanted = [...asked, ...usual.map(({ name }): Asked => ({ name, stated: {} }))];
  if (wanted.length > mostAxes) {
    const message = `${label} has ${wanted.length} params to search, and the limit is ${mostAxes}.`;
    throw new Fault({ message, fix: 'Name those that matter with --param.' });
  }
  const all = wanted.map((each) => axisOf(each, own, seen, subject));
  const axes = all.filter(({ values }) => values.length > 1);
  if (axes.length === 0) {
    const fix = 'Name one that the harness reads, as in --param mistakes=0..1 or --param style=rush,turtle.';
    throw new Fault({ message: `${label} has no params to search.`, fix });
  }
  const pins = all.filter((axis) => !axes.includes(axis));
  const start = pins.reduce((held, { path, values }) => withLeaf(held, path, values[0]), params);
  const held = leavesOf(start).flatMap(({ name }) => (axes.some((axis) => axis.name === name) ? [] : name));
  return { axes, start, held };
}

function axisOf({ name, stated, place }: Asked, own: Leaf[], all: Leaf[], subject: Subject): Axis {
  const fault = (what: string, fix: string): Fault =>
    new Fault({ ...place, message: `The param "${name}" ${what}.`, fix });
  const seen = all.filter((leaf) => leaf.name === name && leaf.value !== null);
  const axis = { name, path: seen[0]?.path ?? name.split('.'), own: own.find((leaf) => leaf.name === name)?.value };
  if (Array.isArray(stated)) return { ...axis, values: stated, guessed: false };

  const ends = [stated.min, stated.max, stated.step].map((edge) => amountOf(edge));
  const hasRange = ends.some((end) => end !== undefined);
  if (stated.table !== undefined) {
    if (hasRange) throw fault('has both a table and a range', 'Keep one of them.');
    const rows = rowsFor(subject.tables, stated.table, place ?? { file: subject.config });
    return { ...axis, values: rows.map(({ key }) => key), guessed: false };
  }
  const values = [...new Set(seen.map(({ value }) => value as ParamValue))];
  const numbers = values.filter((value) => typeof value === 'number');
  if (!hasRange && values.length === 0) {
    const known = didYouMean(
      name,
      all.map((leaf) => leaf.name),
    );
    throw fault('is in no scenario, so it needs a range or choices', `${known} Or write ${name}=0..1 or ${name}=a,b.`);
  }
  if (!hasRange && numbers.length < values.length) {
    const isSwitch = values.every((value) => typeof value === 'boolean');
    if (values.length === 1 && !isSwitch && !subject.matrix.names.includes(name)) {
      throw fault('has only one value in the config', `List its choices, as in ${name}=a,b.`);
    }
    return { ...axis, values: isSwitch ? [false, true] : values, guessed: !isSwitch };
  }
  // A matrix's numbers may be ids, with nothing between them.
  if (!hasRange && subject.matrix.names.includes(name)) return { ...axis, values, guessed: true };

  const guess = numbers.length > 0 ? guessRange(numbers) : undefined;
  const [min = guess?.min, max = guess?.max] = ends;
  if (min === undefined || max === undefined) throw fault('has half a range', 'Give it both min and max.');
  if (!(min < max) || !Number.isFinite(max - min))
    throw fault(`ranges from ${min} to ${max}`, 'Give a min that is below the max.');
  const step = ends[2] ?? guessStep(min, max, numbers);
  if (!(step > 0)) throw fault(`has a step of ${step}`, 'Give a step above zero.');
  if ((max - min) / step > mostValues)
    throw fault(`has more values than the limit of ${mostValues}`, 'Take a larger step.');
  const inside = typeof axis.own === 'number' && axis.own >= min && axis.own <= max ? [axis.own] : [];
  const grid = [...new Set([...gridOf(min, max, step), ...inside])].sort((a, b) => a - b);
  return { ...axis, values: grid, range: { min, max, step }, guessed: ends[0] === undefined || ends[1] === undefined };
}
