import { type Printed, printedObjects } from './printed.ts';

type Result = Printed['value'];

/** Picks each seed's result from a command's output, among log lines that may be JSON too. */
export function resultsIn(text: string, seeds: readonly number[]): Result[] {
  // The sound inner part of a malformed result is no result.
  const isPart = ({ start }: Printed): boolean => /"\s*:[\s[]*$/.test(text.slice(Math.max(0, start - 80), start));
  const printed = printedObjects(text).filter((object) => !isPart(object));
  const endsLine = /[ \t,\]]*(\r?\n|$)/y;
  const lines = printed.filter(({ end }) => ((endsLine.lastIndex = end), endsLine.test(text)));
  const objects = (lines.length >= seeds.length ? lines : printed).map(({ value }) => value);
  const chosen = bySeed(objects, seeds) ?? byPosition(objects, seeds.length);
  // An echoed seed is no metric: it would make every run look different.
  for (const [index, result] of chosen.entries()) if (Number(result.seed) === seeds[index]) delete result.seed;
  return chosen;
}

/** Results that name their seeds may come in any order. A log line can name one too, so the last must be among them. */
function bySeed(objects: readonly Result[], seeds: readonly number[]): Result[] | undefined {
  const named = new Map(objects.map((object) => [Number(object.seed), object]));
  const chosen = seeds.map((seed) => named.get(seed)).filter((object) => object !== undefined);
  return chosen.length === seeds.length && chosen.includes(objects.at(-1)!) ? chosen : undefined;
}

/** With too many objects, the results are those that have the same fields as the last. */
function byPosition(objects: Result[], count: number): Result[] {
  if (objects.length <= count) return objects;
  if (count === 1) return objects.slice(-1);
  const fieldsOf = (object: Result): string => Object.keys(object).sort().join();
  const last = fieldsOf(objects.at(-1)!);
  const alike = objects.filter((object) => fieldsOf(object) === last);
  return alike.length === count ? alike : objects;
}
