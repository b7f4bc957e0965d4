import { amountOf } from '../config/sections/common.ts';
import type { KnobConfig } from '../config/sections/tune.ts';
import { Fault, type Place } from '../shared/fault.ts';
import type { Change } from '../tables/change.ts';
import { type Cell, findValue, listValues } from '../tables/find.ts';
import type { Table, Value } from '../tables/tree.ts';
import { readValue } from '../tables/value.ts';

const mostKnobs = 20_000;

/** A value that may be moved. Its range narrows when the game or a rule refuses a value. */
export interface Knob extends Omit<Cell, 'value'> {
  /** Where it stands before tuning, which may be outside the range. */
  origin: number;
  /** The base's value, if the change moved it. */
  base?: number;
  min: number;
  max: number;
  step: number;
  /** Its values are whole steps from this. */
  anchor: number;
}

export interface KnobSpec extends KnobConfig {
  pattern: string;
  place?: Place;
}

/** Some games keep their numbers in strings, such as "15%". */
function numberIn(value: Value | undefined): number | undefined {
  const read = typeof value === 'string' ? readValue(value) : value;
  return typeof read === 'number' ? read : undefined;
}

/** The values at or below a pattern. One that matches nothing is a mistake. */
export function cellsOf(tables: readonly Table[], pattern: string, place?: Place): Cell[] {
  const cells = listValues(tables, pattern);
  if (cells.length > 0) return cells;
  let fix = 'Name values of the tables, as in data/enemies.csv:*.damage.';
  try {
    if (!pattern.includes('*')) findValue(tables, pattern);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    fix = error.problems[0]?.fix ?? fix;
  }
  throw new Fault({ ...place, message: `"${pattern}" matches no value.`, fix });
}

/** 1 or 5 times a power of ten, near a fiftieth of the value. Whole numbers and whole percentages stay whole. */
function usualStep(values: number[]): number {
  const size = Math.max(...values.slice(0, 2).map(Math.abs)) || Math.max(...values.map(Math.abs)) || 1;
  const power = 10 ** Math.floor(Math.log10(size / 50));
  const step = Number(((size / 50 >= 5 * power ? 5 : 1) * power).toPrecision(1));
  const isPercent = size >= 0.1 && values.every((value) => Number(value.toFixed(2)) === value);
  return Math.max(step, values.every(Number.isInteger) ? 1 : isPercent ? 0.01 : 0);
}

function knobOf(cell: Cell, origin: number, base: number | undefined, spec: KnobSpec): Knob {
  const [min, max, stated] = [spec.min, spec.max, spec.step].map((amount) => amountOf(amount));
  const known = [origin, base ?? origin];
  const step = stated ?? usualStep([...known, min ?? 0, max ?? 0]);
  const ends = known.every((value) => value === 0) ? [0, 10 * step] : known.flatMap((value) => [value / 2, value * 2]);
  // A fraction is most often a chance or a share.
  const isShare = known.every((value) => value >= 0 && value <= 1) && !known.every(Number.isInteger);
  const high = max ?? Math.max(min ?? -Infinity, Math.min(Math.max(...ends), isShare ? 1 : Infinity));
  const low = min ?? Math.min(high, ...ends);
  const { file, line, address, entity, field } = cell;
  return { file, line, address, entity, field, origin, base, min: low, max: high, step, anchor: min ?? 0 };
}

function checkSpec({ pattern, place, ...spec }: KnobSpec): void {
  const [min = -Infinity, max = Infinity, step = 1] = [spec.min, spec.max, spec.step].map((each) => amountOf(each));
  const refuse = (what: string, fix: string): never => {
    throw new Fault({ ...place, message: `The knob "${pattern}" has ${what}.`, fix });
  };
  if (min > max) refuse('a min above its max', 'Swap them.');
  if (!(step > 0)) refuse(`a step of ${step}`, 'Give a step above 0, or leave it out.');
}

/** Every knob that the patterns name. A value's own address wins over a pattern, and a later pattern over an earlier. */
export function knobsOf(tables: readonly Table[], specs: readonly KnobSpec[], changes: readonly Change[]): Knob[] {
  const before = new Map(changes.map((change) => [change.address, numberIn(change.before)]));
  const matched = specs.map((spec) => {
    checkSpec(spec);
    const cells = cellsOf(tables, spec.pattern, spec.place).filter(({ value }) => numberIn(value) !== undefined);
    if (cells.length > 0) return { spec, cells, isExact: cells.length === 1 && !spec.pattern.includes('*') };
    const fix = 'Name numbers. Edits to text belong in the "redesign" catalogue.';
    throw new Fault({ ...spec.place, message: `The knob "${spec.pattern}" holds no number.`, fix });
  });
  const knobs = new Map<string, Knob>();
  for (const { spec, cells } of matched.toSorted((a, b) => Number(a.isExact) - Number(b.isExact))) {
    for (const cell of cells)
      knobs.set(cell.address, knobOf(cell, numberIn(cell.value)!, before.get(cell.address), spec));
  }
  if (knobs.size <= mostKnobs) return [...knobs.values()];
  const message = `The knobs name ${knobs.size} values, and the limit is ${mostKnobs}.`;
  throw new Fault({ ...specs[0]?.place, message, fix: 'Name the columns that are meant for tuning.' });
}

/** With no knobs named, the numbers that the change moved may be moved. */
export function changedKnobs(changes: readonly Change[]): KnobSpec[] {
  return changes
    .filter(({ kind, before, after, renamedFrom }) => {
      return kind === 'changed' && !renamedFrom && numberIn(before) !== undefined && numberIn(after) !== undefined;
    })
    .map(({ address }) => ({ pattern: address }));
}
