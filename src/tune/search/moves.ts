import { type Axis, type Point, startOf } from './space.ts';

/** A whole number for each index, the same on every machine. */
export type Dice = (index: number) => number;

export const mixesIn = (axes: readonly Axis[]): number => axes.reduce((mixes, { values }) => mixes * values.length, 1);

export function shuffled<T>(items: readonly T[], dice: Dice, salt: number): T[] {
  const keyed = items.map((item, index) => ({ item, key: dice(salt * 2 ** 18 + index) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

export function everyPoint(axes: readonly Axis[]): Point[] {
  return axes.reduce<Point[]>(
    (points, { values }) => points.flatMap((point) => values.map((_, index) => [...point, index])),
    [[]],
  );
}

/** The start, with each value that is outside its range moved to the nearer end. */
export function homeOf(axes: readonly Axis[]): Point {
  return startOf(axes).map((index, at) => {
    const { own, range, values } = axes[at]!;
    if (index >= 0 || own === undefined) return index;
    return range && typeof own === 'number' && own > range.max ? values.length - 1 : 0;
  });
}

/** A Latin hypercube, which covers each param's range evenly, ends included. */
export function scattered(axes: readonly Axis[], count: number, dice: Dice): Point[] {
  const columns = axes.map(({ values, range }, axis) => {
    const even = (slot: number): number =>
      range || values.length > count ? Math.round((slot * (values.length - 1)) / (count - 1)) : slot % values.length;
    return shuffled(
      Array.from({ length: count }, (_, slot) => even(slot)),
      dice,
      axis,
    );
  });
  return Array.from({ length: count }, (_, slot) => columns.map((column) => column[slot]!));
}

/** The values to try in place of `index`: every other choice, or a stride each way, as a share of the range. */
function stepsFrom({ values, range }: Axis, index: number, stride: number): number[] {
  const last = values.length - 1;
  const size = Math.max(1, Math.round(stride * last));
  const near = index < 0 ? [0, Math.round(last / 2), last] : [Math.max(0, index - size), Math.min(last, index + size)];
  return (range ? near : values.map((_, other) => other)).filter((other) => other !== index);
}

/** The points that differ from `from` in one param. */
export function neighbours(axes: readonly Axis[], from: Point, stride: number): Point[] {
  return axes.flatMap((axis, at) => stepsFrom(axis, from[at]!, stride).map((index) => from.with(at, index)));
}

/** The points that differ in two params, for a ridge that no single move climbs. */
export function diagonals(axes: readonly Axis[], from: Point, stride: number): Point[] {
  const steps = axes.map((axis, at) => stepsFrom(axis, from[at]!, stride).slice(0, 4));
  return steps.flatMap((indexes, first) =>
    indexes.flatMap((index) =>
      steps.flatMap((others, second) =>
        second > first ? others.map((other) => from.with(first, index).with(second, other)) : [],
      ),
    ),
  );
}

/** The move from `from` to `to`, made once more. */
export function onward(axes: readonly Axis[], from: Point, to: Point): Point {
  return axes.map(({ range, values }, at) =>
    range && from[at]! >= 0 ? Math.max(0, Math.min(values.length - 1, 2 * to[at]! - from[at]!)) : to[at]!,
  );
}

/** Whether a stride is down to one step of every range. */
export const isFinest = (axes: readonly Axis[], stride: number): boolean =>
  axes.every(({ range, values }) => !range || Math.round(stride * (values.length - 1)) <= 1);
