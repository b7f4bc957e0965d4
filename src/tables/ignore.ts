import { parseAddress, pathMatcher } from './address.ts';
import { pathOf, type Spot } from './spot.ts';
import type { Table } from './tree.ts';

const matchers = new WeakMap<Table, ReturnType<typeof pathMatcher>[]>();

/** Whether the table's `ignore` covers a spot. A pattern may start at the root, below one wrapper, or at an entity's fields. */
export function isIgnored(spot: Spot): boolean {
  const { table, owner } = spot;
  if (!table.options.ignore) return false;
  const tests = matchers.get(table) ?? table.options.ignore.map((pattern) => pathMatcher(parseAddress(pattern).path));
  matchers.set(table, tests);
  const path = pathOf(spot);
  // `ui.*` leaves nothing of `ui`, so it covers that section coming or going too.
  const whole = spot.node.kind === 'scalar' ? path : [...path, '\0'];
  const starts = [0, Math.max(owner.depth - 1, 0), owner.depth];
  return tests.some((test) => starts.some((start) => start < path.length && test(whole.slice(start))));
}
