import { Grid } from './grid/grid.ts';
import type { List, Mapping, Node, Value } from './tree.ts';

/** The node under a key. Of repeated keys, loaders keep the last. */
export function nodeAt(node: Node | undefined, key: string): Node | undefined {
  if (node?.kind !== 'mapping') return undefined;
  return node.get ? node.get(key) : node.entries.findLast((entry) => entry.key === key)?.node;
}

export function valueOf(node: Node | undefined): Value | undefined {
  return node?.kind === 'scalar' ? node.value : undefined;
}

export function childNodes(node: Node): readonly Node[] {
  if (node.kind === 'scalar') return [];
  return node.kind === 'list' ? node.items : node.entries.map((entry) => entry.node);
}

export function isMapping(node: Node | undefined): node is Mapping {
  return node?.kind === 'mapping';
}

/** Whether a node is a list of rows, as opposed to one of numbers or words. */
export function isRowList(node: Node | undefined): node is List {
  return node instanceof Grid || (node?.kind === 'list' && node.items.some(isMapping));
}

export function soleKey(node: Node): string | undefined {
  return isMapping(node) && node.entries.length === 1 ? node.entries[0]?.key : undefined;
}

const spread = new WeakMap<List, boolean>();

/** Items with one field each, all different, are a mapping written as a list: `- fire: 2`, `<flag hostile="1"/>`. */
export function isSpreadMapping(list: List): boolean {
  if (list instanceof Grid) return false;
  const result = spread.get(list) ?? new Set(list.items.map(soleKey).filter(Boolean)).size === list.items.length;
  spread.set(list, result);
  return result;
}

/** The names of the plain values that a list's rows hold, in the order in which they first appear. */
export function fieldNames(list: List): string[] {
  if (list instanceof Grid) return [...list.columns.keys()];
  const entries = list.items.filter(isMapping).flatMap((item) => item.entries);
  return [...new Set(entries.filter((entry) => entry.node.kind === 'scalar').map((entry) => entry.key))];
}

/** Text as it compares: the same whichever system saved its accents and line ends. */
export function comparable<T extends Value | undefined>(value: T): T | string {
  return typeof value === 'string' && /[^ -~]/.test(value) ? value.normalize().replace(/\r\n?/g, '\n') : value;
}

export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  return a === b || Object.is(comparable(a), comparable(b));
}
