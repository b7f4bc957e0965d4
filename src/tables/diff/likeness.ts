import { GridRow } from '../grid/grid.ts';
import { keyRank } from '../key-names.ts';
import { comparable } from '../nodes.ts';
import type { Node, Value } from '../tree.ts';

/** A node's values by their paths. Blank cells are left out, as they are from a table without that column. */
export type Leaves = Map<string, Value>;

export function leavesOf(node: Node, prefix = '', leaves: Leaves = new Map()): Leaves {
  if (node.kind === 'scalar') leaves.set(prefix, comparable(node.value));
  else if (node.kind === 'list') node.items.forEach((item, at) => leavesOf(item, `${prefix}[${at}]`, leaves));
  else {
    for (const { key, node: child } of node.entries) {
      const blank = node instanceof GridRow && child.kind === 'scalar' && child.value === '';
      if (!blank) leavesOf(child, prefix ? `${prefix}.${key}` : key, leaves);
    }
  }
  return leaves;
}

/** Equal for nodes with the same content, however they are spelled and whatever the order of their keys. */
export function fingerprint(node: Node): string {
  if (node.kind === 'scalar') return JSON.stringify(comparable(node.value));
  if (node.kind === 'list') return `[${node.items.map(fingerprint).join()}]`;
  const entries = node.entries.map(({ key, node: child }) => `${JSON.stringify(key)}:${fingerprint(child)}`);
  const filled = node instanceof GridRow ? entries.filter((entry) => !entry.endsWith(':""')) : entries;
  return `${node.tag ?? ''}{${filled.sort().join()}}`;
}

/** A row's values apart from those that name it. */
export function statsOf(node: Node, keyFields: readonly string[]): Leaves {
  const leaves = leavesOf(node);
  for (const field of leaves.keys())
    if (keyFields.includes(field) || keyRank(field) !== undefined) leaves.delete(field);
  return leaves;
}

export interface Likeness {
  same: number;
  different: number;
}

export function likeness(a: Leaves, b: Leaves): Likeness {
  let [same, shared] = [0, 0];
  for (const [field, value] of a) {
    if (b.has(field)) shared++;
    if (b.get(field) === value) same++;
  }
  return { same, different: a.size + b.size - shared - same };
}

/** Whether two rows under different keys are alike enough to be one row, renamed. */
export function isRename({ same, different }: Likeness): boolean {
  return different === 0 ? same > 0 : same >= 2 && different <= Math.max(1, (same + different) / 4);
}
