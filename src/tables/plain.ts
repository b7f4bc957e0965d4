import { Grid } from './grid/grid.ts';
import { valueOf } from './nodes.ts';
import type { Node, Table } from './tree.ts';

/** A grid's rows. A blank among numbers is null, since adding '' to a number would make text of it. */
function plainRows(grid: Grid): Record<string, unknown>[] {
  const numeric = new Set<string>();
  const rows = grid.items.map(({ entries }) => {
    for (const { key, node } of entries) if (typeof valueOf(node) === 'number') numeric.add(key);
    return Object.fromEntries(entries.map(({ key, node }) => [key, valueOf(node)]));
  });
  for (const row of rows) for (const key of numeric) if (row[key] === '') row[key] = null;
  return rows;
}

export function plainNode(node: Node): unknown {
  if (node.kind === 'scalar') return node.value;
  if (node.kind === 'list') return node instanceof Grid ? plainRows(node) : node.items.map(plainNode);
  // Unlike assignment, fromEntries makes an ordinary property of `__proto__`.
  return Object.fromEntries(node.entries.map((entry) => [entry.key, plainNode(entry.node)]));
}

/** A table as plain values: a CSV is an array of row objects, and a workbook maps each sheet's name to one. */
export function plainOf(table: Table): unknown {
  return plainNode(table.root);
}
