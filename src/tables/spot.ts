import { formatAddress, type Segment } from './address.ts';
import { type Owner, ownerOf, rootOwner } from './entity.ts';
import { isGridCell } from './grid/grid.ts';
import { identityOf } from './identity.ts';
import type { Entry, Mapping, Node, Scalar, Table } from './tree.ts';

/** A node in its place: the way to it, and the entity that it belongs to. */
export interface Spot {
  readonly table: Table;
  readonly node: Node;
  readonly parent?: Spot;
  readonly depth: number;
  /** Its position in its parent. */
  readonly index: number;
  /** Its key, even a repeated one. */
  readonly key?: string;
  /** What names it in an address: its key if that leads here, and otherwise its position. */
  readonly segment: Segment;
  readonly line: number;
  /** The anchor that it, or something above it, is taken from. */
  readonly via?: string;
  readonly owner: Owner;
}

const roots = new WeakMap<Table, Spot>();

export function rootSpot(table: Table): Spot {
  const { root: node } = table;
  const spot = roots.get(table) ?? {
    table,
    node,
    depth: 0,
    index: 0,
    segment: '',
    line: node.line,
    owner: rootOwner(table),
  };
  roots.set(table, spot);
  return spot;
}

const keyIndexes = new WeakMap<Mapping, Map<string, number>>();

/** The entry under a key, found without naming its many siblings. */
export function spotAtKey(parent: Spot, mapping: Mapping, key: string): Spot | undefined {
  const { entries } = mapping;
  const indexes = keyIndexes.get(mapping) ?? new Map(entries.map((entry, at) => [entry.key, at]));
  keyIndexes.set(mapping, indexes);
  const at = indexes.get(key) ?? -1;
  return entries[at] && entrySpot(parent, entries[at], at, true);
}

function below(parent: Spot, node: Node, index: number, key: string | undefined, isOwn: boolean, line: number): Spot {
  const segment = isOwn && key !== undefined ? key : index;
  const { table, depth, via } = parent;
  const place = { table, node, parent, depth: depth + 1, index, key, segment, line, via: node.via ?? via };
  return Object.assign(place, { owner: ownerOf(place) });
}

/** `isLast` is false for all but the last of a repeated key, which is the one that loaders keep. */
function entrySpot(parent: Spot, { key, node, line }: Entry, index: number, isLast: boolean): Spot {
  return below(parent, node, index, key, isLast, node.kind === 'scalar' ? node.line : line);
}

export function itemSpot(parent: Spot, index: number): Spot {
  const { node: list, table } = parent;
  const node = list.kind === 'list' ? list.items[index] : undefined;
  if (list.kind !== 'list' || !node) throw new RangeError(`${addressOf(parent)} has no item ${index}`);
  const { keys, places } = identityOf(list, table.options);
  const key = keys[index];
  return below(parent, node, index, key, key !== undefined && places.get(key) === index, node.line);
}

/** Makes the spot of a child when it is asked for. A spot takes more memory than its node, and most are never needed. */
export function childAt(spot: Spot): (index: number) => Spot {
  if (spot.node.kind !== 'mapping') return (at) => itemSpot(spot, at);
  const { entries } = spot.node;
  const last = new Map<string, number>();
  entries.forEach(({ key }, at) => last.set(key, at));
  return (at) => entrySpot(spot, entries[at]!, at, last.get(entries[at]!.key) === at);
}

export function* eachChild(spot: Spot): Generator<Spot> {
  const { node } = spot;
  if (node.kind === 'scalar') return;
  const child = childAt(spot);
  const { length } = node.kind === 'list' ? node.items : node.entries;
  for (let at = 0; at < length; at++) yield child(at);
}

export function childrenOf(spot: Spot): Spot[] {
  return [...eachChild(spot)];
}

/** The spots from below the root down to this one. */
export function trailOf(spot: Spot): Spot[] {
  return spot.parent ? [...trailOf(spot.parent), spot] : [];
}

export function pathOf(spot: Spot): Segment[] {
  return trailOf(spot).map(({ segment }) => segment);
}

export function addressOf(spot: Spot): string {
  return formatAddress({ file: spot.table.file, path: pathOf(spot) });
}

/** The way from the entity down to this spot, for people to read: `weapon.range`, `upgrades[1].cost`. */
export function fieldOf(spot: Spot): string {
  const steps = trailOf(spot).slice(spot.owner.depth);
  const words = steps.map(({ key, index, parent, table }, at) => {
    if (key === undefined) return `[${index}]`;
    const list = parent?.node;
    if (list?.kind === 'list' && /^-?[\d.]+$/.test(key))
      return `[${identityOf(list, table.options).fields.join()}=${key}]`;
    return at === 0 ? key : `.${key}`;
  });
  return words.join('');
}

/** The spot of the entity that this one belongs to. */
export function entityOf(spot: Spot): Spot {
  return spot.parent && spot.depth > spot.owner.depth ? entityOf(spot.parent) : spot;
}

export function isEntity(spot: Spot): boolean {
  return spot.depth === spot.owner.depth;
}

/** A scalar's own characters, with its quotes and padding. */
export function sourceOf(table: Table, scalar: Scalar): string {
  return (isGridCell(scalar) ? scalar.row.grid.text : table.text).slice(...scalar.span);
}
