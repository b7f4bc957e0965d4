import { groupBy } from '../../shared/group-by.ts';
import { Grid, isGridCell } from '../../tables/grid/grid.ts';
import { sourceOf, type Spot, trailOf } from '../../tables/spot.ts';
import type { Node, Scalar, Table } from '../../tables/tree.ts';
import { digest } from '../digest.ts';
import { isLiteral } from './expressions.ts';

/** What a declaration says of a node and, by position, of those below it. */
interface Marks {
  used?: boolean;
  row?: boolean;
  below: Map<number, Marks>;
}

function marksOf(used: readonly Spot[], rows: readonly Spot[]): Marks {
  const root: Marks = { below: new Map() };
  const at = (spot: Spot): Marks =>
    trailOf(spot).reduce((marks, { index }) => {
      if (!marks.below.has(index)) marks.below.set(index, { below: new Map() });
      return marks.below.get(index)!;
    }, root);
  for (const spot of used) at(spot).used = true;
  for (const spot of rows) at(spot).row = true;
  return root;
}

function childrenOf(node: Node): { key?: string; node: Node }[] {
  if (node.kind === 'mapping') return [...node.entries];
  return node.kind === 'list' ? node.items.map((item) => ({ node: item })) : [];
}

/**
 * A digest of a table without the values that a declaration rules out: those outside `used`, and those in `rows`.
 * The text around the values stays in, since code, separators and headers all matter to a game's own loader.
 */
export function outlineOf(table: Table, used: readonly Spot[], rows: readonly Spot[]): string {
  const shown: unknown[] = [];
  const blanks: Scalar[] = [];
  const visit = (node: Node, marks: Marks | undefined, isUsed: boolean, inRow: boolean): void => {
    isUsed ||= !!marks?.used;
    inRow ||= !!marks?.row;
    const visible = isUsed && !inRow;
    if (node.kind === 'scalar') {
      // By value too, since an alias may share its span with a value that is blanked.
      if (visible) shown.push([sourceOf(table, node), node.value]);
      else if (isLiteral(table, node)) blanks.push(node);
    }
    for (const [index, child] of childrenOf(node).entries()) {
      const inner = marks?.below.get(index);
      if (!inRow && !inner?.row && (visible || inner)) shown.push(index, child.key);
      visit(child.node, inner, isUsed, inRow);
    }
  };
  visit(table.root, marksOf(used, rows), false, false);
  return digest(JSON.stringify([shown, surroundings(table, blanks)]));
}

/** A workbook has no text but that of each sheet, which holds the cells outside its rows too. */
function surroundings({ text, format, root }: Table, blanks: Scalar[]): unknown {
  if (format !== 'xlsx') return blanked(text, blanks, format === 'csv' || format === 'tsv');
  const bySheet = groupBy(blanks.filter(isGridCell), ({ row }) => row.grid);
  return childrenOf(root).map(({ key, node }) => [
    key,
    node instanceof Grid && blanked(node.text, bySheet.get(node) ?? [], true),
  ]);
}

function blanked(text: string, blanks: readonly Scalar[], isGrid: boolean): string {
  const parts: string[] = [];
  let from = 0;
  for (const [start, end] of blanks.map(({ span }) => span).sort((a, b) => a[0] - b[0])) {
    if (start >= from) parts.push(text.slice(from, start));
    from = Math.max(from, end);
  }
  const rest = `${parts.join('\0')}\0${text.slice(from)}`;
  if (!isGrid) return rest;
  // One more row that is ruled out changes nothing, so a new roster entry costs only its own duels.
  const lines = rest.split('\n');
  return lines.filter((line, index) => line !== lines[index - 1]).join('\n');
}

/** A digest of one row: its place, its keys and its values as they are spelled. */
export function rowDigest(row: Spot): string {
  const spell = (node: Node): unknown =>
    node.kind === 'scalar'
      ? [sourceOf(row.table, node), node.value]
      : childrenOf(node).map((child) => [child.key, spell(child.node)]);
  return digest(JSON.stringify([row.table.file, trailOf(row).map(({ index, key }) => [index, key]), spell(row.node)]));
}
