import type { Difference } from '../diff/compare.ts';
import { type Grid, GridRow, isGridCell } from '../grid/grid.ts';
import { cellsOf, recordsOf, type TextRecord } from '../grid/records.ts';
import { spellCell } from '../grid/spell.ts';
import { nodeAt, valueOf } from '../nodes.ts';
import type { Spot } from '../spot.ts';
import type { Node } from '../tree.ts';
import { strandsLevel } from './levels.ts';
import { lineEndOf } from './margins.ts';
import { placesIn } from './places.ts';
import { areSpelledAlike } from './writes.ts';

/** A position for one of the grid's own columns, and a name for one that is put back. */
type Column = number | string;
type Line = Map<Column, string>;

/**
 * The text of a grid with rows, columns and values as they were. Whatever else it holds stays in place.
 * There is none if the rows that are left would mean something else.
 */
export function undoInGrid(grid: Grid, differences: readonly Difference[]): string | undefined {
  if (strandsLevel(differences)) return undefined;
  const lines = new Map(
    [...recordsOf(grid)].map((record): [number, Line] => [record.start, new Map(cellsOf(grid, record).entries())]),
  );
  const lineOf = (node: Node | undefined): Line | undefined =>
    node instanceof GridRow ? lines.get(node.start) : undefined;
  const header = lines.get(grid.header?.start ?? -1);
  const written = (node: Node | undefined, like = ''): string =>
    node?.kind === 'scalar' && isGridCell(node) && areSpelledAlike(node.row.grid, grid)
      ? node.row.grid.text.slice(...node.span)
      : spellCell(grid, valueOf(node) ?? '', like);
  const columnOf = (key = ''): Column => grid.columns.get(key) ?? key;

  const dropped = new Set<Column>();
  const restored = new Map<string, Spot>();
  const oldNames = new Map<string | undefined, string>();
  const returning: { row: Spot; above: number }[] = [];
  for (const difference of differences) {
    const { before, after, within, renamed, rows } = difference;
    if (after?.node instanceof GridRow) lines.delete(after.node.start);
    else if (!after && before?.node.kind === 'mapping') {
      returning.push({ row: before, above: (within && placesIn(within).above[before.index]) ?? -1 });
    } else if (renamed) {
      header?.set(columnOf(after?.key), spellCell(grid, before?.key ?? '', ''));
      oldNames.set(after?.key, before?.key ?? '');
    } else if (rows && !before) dropped.add(columnOf(after?.key));
    else {
      const key = (after ?? before)?.key ?? '';
      if (!grid.columns.has(key) && before && !after) restored.set(key, before);
      for (const row of rows ?? [difference]) {
        const line = lineOf(row.after?.parent?.node ?? row.within?.after.node);
        const column =
          row.after?.node.kind === 'scalar' && isGridCell(row.after.node) ? row.after.node.column : columnOf(key);
        line?.set(column, written(row.before?.node, line.get(column)));
      }
    }
  }

  const placed = [...lines];
  const names = [...grid.columns.keys(), ...restored.keys()];
  for (const { row, above } of returning.sort((a, b) => a.row.index - b.row.index)) {
    const start = above < 0 ? (grid.items[0]?.start ?? Infinity) - 0.5 : (grid.items[above]?.start ?? 0) + 0.5;
    const cells = names.map((name) => [columnOf(name), written(nodeAt(row.node, oldNames.get(name) ?? name))] as const);
    placed.push([start, new Map(cells)]);
  }

  const width = placed.reduce((most, [, line]) => Math.max(most, line.size), 0);
  const layout = Array.from({ length: width }, (_, at): Column => at).filter((at) => !dropped.has(at));
  const headings = headingsOf(grid);
  for (const [name, { node, index }] of [...restored].sort((a, b) => a[1].index - b[1].index)) {
    layout.splice(index, 0, name);
    // A loader may take the column's type from a row above or below its name.
    if (node.kind === 'scalar' && isGridCell(node) && areSpelledAlike(node.row.grid, grid)) {
      for (const [at, record] of headingsOf(node.row.grid).entries())
        lines.get(headings[at]?.start ?? -1)?.set(name, cellsOf(node.row.grid, record)[node.column] ?? '');
    }
    header?.set(name, spellCell(grid, name, ''));
  }

  const textOf = ([start, line]: [number, Line]): string => {
    const isTitle = start < (grid.header?.start ?? 0) && !headings.some((record) => record.start === start);
    const cells = isTitle ? [...line.values()] : layout.map((column) => line.get(column));
    // A row may leave off its empty last cells.
    return cells.slice(0, cells.findLastIndex((cell) => cell !== undefined) + 1).join(grid.separator);
  };
  const lineEnd = lineEndOf(grid);
  const text = placed.sort((a, b) => a[0] - b[0] || 0).map(textOf);
  return text.join(lineEnd) + (/[\r\n]/.test(grid.text.at(-1) ?? '') ? lineEnd : '');
}

/** The rows above the data that have a cell for each column: the names, types and descriptions, but not a title. */
function headingsOf(grid: Grid): TextRecord[] {
  const above: TextRecord[] = [];
  for (const record of recordsOf(grid)) {
    if (record.start >= (grid.header?.start ?? 0)) break;
    if (cellsOf(grid, record).length >= grid.names.length) above.push(record);
  }
  return [...above, ...grid.captions.filter((record) => cellsOf(grid, record).length > 1)];
}
