import { type Splice, splice } from './encoding.ts';
import { formatFor } from './formats/index.ts';
import { isGridCell } from './grid/grid.ts';
import { cellSplices } from './grid/spell.ts';
import type { Scalar, Table, TextFormat, Value } from './tree.ts';

export interface Write {
  node: Scalar;
  value: Value;
  /** The exact characters to write. A workbook has none. */
  text?: string;
}

/** The table's bytes with new values, each in its old spelling. Of two writes to one value, the later wins. */
export async function writeValues(table: Table, writes: readonly Write[]): Promise<Uint8Array> {
  const placeOf = ({ node }: Write): string =>
    isGridCell(node) ? `${node.row.grid.worksheet}:${node.row.line}:${node.column}` : String(node.span);
  const latest = [...new Map(writes.map((write) => [placeOf(write), write])).values()];
  const needed = latest.filter(({ node, value }) => node.value !== value);
  if (needed.length === 0) return table.bytes;

  const cells = needed.flatMap(({ node, ...write }) => (isGridCell(node) ? [{ cell: node, ...write }] : []));
  if (table.format === 'xlsx') return (await import('./grid/workbook-edit.ts')).editWorkbook(table, cells);
  if (table.format === 'csv' || table.format === 'tsv') return splice(table, cellSplices(cells));
  const format = await formatFor(table.format);
  return splice(
    table,
    needed.map((write) => spliceFor(write, format, table)),
  );
}

export function spliceFor({ node, value, text }: Write, format: TextFormat, table: Table): Splice {
  return { span: node.span, text: text ?? format.spell(value, table.text.slice(...node.span), node, table) };
}
