import type { Difference } from '../diff/compare.ts';
import { type Grid, GridRow, isGridCell } from '../grid/grid.ts';
import { cellsOf, recordsOf } from '../grid/records.ts';
import { spellCell } from '../grid/spell.ts';
import { identityOf } from '../identity.ts';
import { nodeAt, valueOf } from '../nodes.ts';
import { itemSpot, type Spot } from '../spot.ts';
import type { Node, Table } from '../tree.ts';

/** A record's cells by column: a position for the grid's own, and a name for one that is put back. */
type Line = Map<number | string, string>;

/** The text of a grid with rows, columns and values as they were. Whatever else it holds stays in place. */
export function undoInGrid(table: Table, grid: Grid, differences: readonly Difference[]): string {
  const lines = new Map(
    [...recordsOf(grid)].map((record): [number, Line] => [record.start, new Map(cellsOf(grid, record).entries())]),
  );
  const lineOf = (node: Node | undefined): Line | undefined =>
    node instanceof GridRow ? lines.get(node.start) : undefined;
  const header = lines.get(grid.header?.start ?? -1);
  const written = (node: Node | undefined, like = ''): string =>
    node?.kind === 'scalar' && isGridCell(node) && node.row.grid.separator === grid.separator
      ? node.row.grid.text.slice(...node.span)
      : spellCell(grid, valueOf(node) ?? '', like);
  const columnOf = (key = ''): number | string => grid.columns.get(key) ?? key;

  const dropped = new Set<number | string>();
  const restored = new Map<string, number>();
  const oldNames = new Map<string | undefined, string>();
  const returning: Spot[] = [];
  for (const difference of differences) {
    const { before, after, renamed, rows } = difference;
    if (after?.node instanceof GridRow) lines.delete(after.node.start);
    else if (!after && before?.node.kind === 'mapping') returning.push(before);
    else if (renamed) {
      header?.set(columnOf(after?.key), spellCell(grid, before?.key ?? '', ''));
      oldNames.set(after?.key, before?.key ?? '');
    } else if (rows && !before) dropped.add(columnOf(after?.key));
    else {
      const key = (after ?? before)?.key ?? '';
      if (!grid.columns.has(key) && before && !after) restored.set(key, before.index);
      for (const row of rows ?? [difference]) {
        const line = lineOf(row.after?.parent?.node ?? row.within?.after.node);
        const column =
          row.after?.node.kind === 'scalar' && isGridCell(row.after.node) ? row.after.node.column : columnOf(key);
        line?.set(column, written(row.before?.node, line.get(column)));
      }
    }
  }

  // Order can matter to a game, so a row goes back behind the one that it followed.
  const { places } = identityOf(grid, table.options);
  const behind = new Map<number, Line[]>();
  for (const spot of returning.toSorted((a, b) => a.index - b.index)) {
    let above = -1;
    for (let at = spot.index - 1; at >= 0 && above < 0 && spot.parent?.node.kind === 'list'; at--) {
      const { key } = itemSpot(spot.parent, at);
      above = key === undefined ? Math.min(at, grid.items.length - 1) : (places.get(key) ?? -1);
    }
    const start = above < 0 ? (grid.items[0]?.start ?? Infinity) - 0.5 : (grid.items[above]?.start ?? 0) + 0.5;
    const names = [...grid.columns.keys(), ...restored.keys()];
    const line: Line = new Map(
      names.map((name) => [columnOf(name), written(nodeAt(spot.node, oldNames.get(name) ?? name))]),
    );
    if (!behind.get(start)?.push(line)) behind.set(start, [line]);
  }

  for (const name of restored.keys()) header?.set(name, spellCell(grid, name, ''));
  const textOf = (line: Line, start: number): string => {
    const width = Math.max(0, ...[...line.keys()].map((column) => (typeof column === 'number' ? column + 1 : 0)));
    const isTitle = start < (grid.header?.start ?? 0);
    const layout = Array.from({ length: width }, (_, at): number | string => at).filter(
      (at) => isTitle || !dropped.has(at),
    );
    for (const [name, at] of [...restored].sort((a, b) => a[1] - b[1])) if (line.has(name)) layout.splice(at, 0, name);
    return layout.map((column) => line.get(column) ?? '').join(grid.separator);
  };
  const lineEnd = /\r\n?|\n/.exec(grid.text)?.[0] ?? '\n';
  const placed = [...lines, ...[...behind].flatMap(([start, own]) => own.map((line) => [start, line] as const))];
  return placed
    .sort((a, b) => a[0] - b[0] || 0)
    .map(([start, line]) => textOf(line, start) + lineEnd)
    .join('');
}
