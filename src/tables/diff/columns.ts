import { GridRow, isGridCell } from '../grid/grid.ts';
import { isValueSpot } from '../find.ts';
import { childNodes } from '../nodes.ts';
import { entityOf, fieldOf, type Spot } from '../spot.ts';
import { type Compare, type Difference, spotOf } from './compare.ts';
import { fingerprint } from './likeness.ts';

/** The differences in one field of the entities of one collection. */
export function byColumn(differences: readonly Difference[]): Difference[][] {
  const collections = new Map<Spot, Map<string, Difference[]>>();
  for (const difference of differences) {
    const spot = spotOf(difference);
    const collection = entityOf(spot).parent;
    const field = fieldOf(spot);
    if (!collection || !field || !spot.owner.firm) continue;
    const columns = collections.get(collection) ?? new Map<string, Difference[]>();
    collections.set(collection, columns);
    if (!columns.get(field)?.push(difference)) columns.set(field, [difference]);
  }
  return [...collections.values()].flatMap((columns) => [...columns.values()]);
}

const first = (column: readonly Difference[]): Difference => column[0] as Difference;
const isBlankCell = ({ node }: Spot): boolean => node.kind === 'scalar' && node.value === '' && isGridCell(node);

function isWholeColumn(column: readonly Difference[]): boolean {
  const spot = spotOf(first(column));
  const row = spot.parent?.node;
  // A grid's column is in every row or in none. Only cells beyond the header come singly.
  if (row instanceof GridRow && row.grid.names.includes(spot.key)) return column.length > 1;
  return column.length >= 5 && column.length * 2 >= childNodes(entityOf(spot).parent?.node ?? spot.node).length;
}

/** A column that left and one that came with much the same values are one column under a new name. */
function asRenamed(
  gone: readonly Difference[],
  come: readonly Difference[],
  compare: Compare,
): Difference[] | undefined {
  if (gone.length !== come.length) return undefined;
  const olds = new Map(gone.map((difference) => [difference.within?.after, spotOf(difference)]));
  const rows = come.map(({ within, after }) => ({ before: olds.get(within?.after) as Spot, after: after as Spot }));
  if (rows.some(({ before }) => before === undefined)) return undefined;
  const filled = rows.filter(({ before, after }) => !isBlankCell(before) || !isBlankCell(after));
  const kept = filled.filter(({ before, after }) => fingerprint(before.node) === fingerprint(after.node));
  const [oldName, newName] = [gone, come].map((column) => spotOf(first(column)).key?.toLowerCase());
  if (oldName !== newName && (kept.length === 0 || kept.length < filled.length * 0.6)) return undefined;
  return [{ ...rows[0], renamed: true, rows }, ...rows.flatMap(({ before, after }) => compare(before, after))];
}

/** Makes one difference of a field that came to, left or was renamed in a whole collection. */
export function foldColumns(differences: readonly Difference[], compare: Compare): Difference[] {
  const columns = (side: 'before' | 'after'): Difference[][] =>
    byColumn(differences.filter((one) => one.within && one[side]?.parent?.node.kind === 'mapping')).filter(
      isWholeColumn,
    );
  const replaced = new Map<Difference, Difference[]>();
  const replace = (column: readonly Difference[], by: Difference[]): void => {
    for (const difference of column) replaced.set(difference, []);
    replaced.set(first(column), by);
  };
  const removed = new Set(columns('before'));
  for (const come of columns('after')) {
    replace(come, [{ ...first(come), rows: come }]);
    for (const gone of removed) {
      const found = asRenamed(gone, come, compare);
      if (!found) continue;
      replace(come, found);
      replace(gone, []);
      removed.delete(gone);
      break;
    }
  }
  for (const gone of removed) replace(gone, [{ ...first(gone), rows: gone }]);

  // A row that moves to a table with other columns gains and loses blank cells, which say nothing.
  const saysNothing = (one: Difference): boolean =>
    !(one.before && one.after) && isValueSpot(spotOf(one)) && isBlankCell(spotOf(one));
  return differences.flatMap((difference) => replaced.get(difference) ?? (saysNothing(difference) ? [] : difference));
}
