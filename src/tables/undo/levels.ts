import { groupBy } from '../../shared/group-by.ts';
import { type Difference, spotOf } from '../diff/compare.ts';
import { Grid, GridRow } from '../grid/grid.ts';
import { identityOf } from '../identity.ts';
import type { Table } from '../tree.ts';
import { placesIn } from './places.ts';

/** For each row, the one that it continues, as `Common/2` does `Common`, or else itself. */
function leadersIn(grid: Grid, { options }: Table): number[] {
  const { keys } = identityOf(grid, options);
  let first = 0;
  return grid.items.map((row, at) =>
    keys[at]?.startsWith(`${keys[first]}/`) && row.valueAt(0) === '' ? first : (first = at),
  );
}

/** Whether a copy would hold a row with a blank key but not the row that it continues, and so give it to another entity. */
export function strandsLevel(differences: readonly Difference[]): boolean {
  const rows = differences.filter((one) => spotOf(one).node instanceof GridRow);
  return [...groupBy(rows, (one) => (spotOf(one).node as GridRow).grid)].some(([grid, own]) => {
    const { after, before, within } = own[0] as Difference;
    const now = within ? [...placesIn(within).now] : [];
    const shared = new Set(after ? now : now.map((at, was) => (at < 0 ? -1 : was)));
    const undone = new Set(own.map((one) => spotOf(one).index));
    const isHeld = (row: number): boolean => undone.has(row) !== !!after;
    return leadersIn(grid, spotOf({ before, after }).table).some(
      (first, row) => !shared.has(first) && !shared.has(row) && isHeld(row) && !isHeld(first),
    );
  });
}
