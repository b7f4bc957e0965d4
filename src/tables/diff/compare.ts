import { Grid, GridRow, isGridCell } from '../grid/grid.ts';
import { childNodes, isMapping, isRowList, sameValue } from '../nodes.ts';
import { childAt, eachChild, isEntity, itemSpot, sourceOf, type Spot } from '../spot.ts';
import { movedNumbers } from '../text-numbers.ts';
import type { List, Mapping, Node, Scalar } from '../tree.ts';
import type { Change } from '../change.ts';
import { isRename } from './likeness.ts';
import { matchEntries, matchItems } from './match.ts';

/** A change while it is still tied to the two trees. One side is absent for an addition or a removal. */
export interface Difference {
  before?: Spot;
  after?: Spot;
  /** The matched mappings or lists in which something was added or removed. */
  within?: { before: Spot; after: Spot };
  /** Set when the two spots hold the same thing under different keys. */
  renamed?: boolean;
  /** Set when the two spots hold mappings with different tags. */
  retagged?: boolean;
  /** The differences that this one stands for: a field that came to, left or was renamed in many rows. */
  rows?: Difference[];
  /** The same difference as it shows under aliases. */
  echoes?: Difference[];
  inheritedBy?: Change['inheritedBy'];
}

/** Takes each difference as it is found. */
export interface Found {
  push(difference: Difference): void;
}

/** The differences between two matched spots. */
export type Compare = (was: Spot, now: Spot) => Difference[];

/** Where a difference is shown: on the new side, if it has one. */
export function spotOf({ before, after }: Difference): Spot {
  return (after ?? before) as Spot;
}

function sameScalar(old: Scalar, fresh: Scalar, before: Spot, after: Spot): boolean {
  if (sameValue(old.value, fresh.value)) return true;
  if (typeof old.value === 'string' && typeof fresh.value === 'string') {
    return (
      movedNumbers(old.value, fresh.value)?.length === 0 && !/(^|[^\d.])0\d|\d{16}/.test(old.value + ' ' + fresh.value)
    );
  }
  // An edit elsewhere may show which decimal mark a file uses. A cell that kept its text has not changed.
  return (
    isGridCell(old) &&
    isGridCell(fresh) &&
    after.table.format !== 'xlsx' &&
    sourceOf(before.table, old) === sourceOf(after.table, fresh)
  );
}

/** What to list when a spot comes or goes: each entity of a collection, or else the spot itself. */
export function* wholes(spot: Spot): Generator<Spot> {
  if (!isCollection(spot)) yield spot;
  else for (const child of eachChild(spot)) yield* wholes(child);
}

function isCollection(spot: Spot): boolean {
  const { node, owner, depth } = spot;
  if (owner.firm || node.kind === 'scalar') return false;
  if (depth === 0 || isRowList(node)) return true;
  for (const child of eachChild(spot)) if (child.owner.firm || isRowList(child.node)) return true;
  return false;
}

function compareLists(before: Spot, after: Spot, old: List, fresh: List, found: Found): void {
  const sameLayout =
    old instanceof Grid &&
    fresh instanceof Grid &&
    JSON.stringify([old.separator, old.names]) === JSON.stringify([fresh.separator, fresh.names]);
  const pairing = matchItems(old, fresh, before.table, after.table);
  const within = { before, after };
  pairing.partners.forEach((was, at) => {
    if (was < 0) found.push({ after: itemSpot(after, at), within });
    else if (!sameLayout || (old.items[was] as GridRow).text !== (fresh.items[at] as GridRow).text) {
      compare(itemSpot(before, was), itemSpot(after, at), found);
    }
  });
  for (const was of pairing.removed) found.push({ before: itemSpot(before, was), within });
}

/** A quick test that spares most rows the work of naming their parts. */
function plainlySame(old: Node, fresh: Node): boolean {
  if (old.kind === 'scalar' || fresh.kind === 'scalar')
    return old.kind === 'scalar' && fresh.kind === 'scalar' && old.value === fresh.value;
  if (!isMapping(old) || !isMapping(fresh) || old.tag !== fresh.tag) return false;
  const [a, b] = [old.entries, fresh.entries];
  const others = new Map<string, Node>();
  for (const { key, node } of b) others.set(key, node);
  const kept = ({ key, node }: Mapping['entries'][number]): boolean => {
    const other = others.get(key);
    return others.delete(key) && node.kind === 'scalar' && other?.kind === 'scalar' && node.value === other.value;
  };
  return a.length === b.length && a.every(kept);
}

function compareMappings(before: Spot, after: Spot, old: Mapping, fresh: Mapping, found: Found): void {
  // In code, wrapping an object in a constructor is tidying up. Swapping one constructor for another is not.
  const bothTagged = (old.tag !== undefined && fresh.tag !== undefined) || after.table.format === 'yaml';
  if (old.tag !== fresh.tag && bothTagged) found.push({ before, after, retagged: true });
  const pairing = matchEntries(old.entries, fresh.entries);
  const [olds, news] = [childAt(before), childAt(after)];
  const unpaired = new Set(pairing.added);
  pairing.byLikeness([], (like, was, at) => {
    const [a, b] = [olds(was), news(at)];
    // A worksheet or a list of rows may be renamed as well as an entity.
    return ((isEntity(a) && isEntity(b)) || (isRowList(a.node) && isRowList(b.node))) && isRename(like);
  });
  const within = { before, after };
  for (const [at, partner] of pairing.partners.entries()) {
    const [was, spot] = [partner < 0 ? undefined : olds(partner), news(at)];
    if (was && unpaired.has(at)) found.push({ before: was, after: spot, renamed: true });
    if (was) compare(was, spot, found);
    else for (const whole of wholes(spot)) found.push({ after: whole, within });
  }
  for (const was of pairing.removed) for (const whole of wholes(olds(was))) found.push({ before: whole, within });
}

/** In XML and MiniYAML, a second sibling turns a node into a list, and a first child turns a value into a mapping. */
function grownLike(spot: Spot, other: Node): Spot {
  const { node, line, table } = spot;
  if (table.format !== 'xml' && table.format !== 'miniyaml') return spot;
  if (other.kind === 'list' && node.kind !== 'list') return { ...spot, node: { kind: 'list', line, items: [node] } };
  if (other.kind !== 'mapping' || node.kind !== 'scalar' || other.entries.length === 0) return spot;
  return { ...spot, node: { kind: 'mapping', line, entries: node.value === '' ? [] : [{ key: 'value', line, node }] } };
}

/** Adds to `found` how two matched spots differ. */
export function compare(was: Spot, now: Spot, found: Found): void {
  const [before, after] = [grownLike(was, now.node), grownLike(now, was.node)];
  const [old, fresh] = [before.node, after.node];
  if (plainlySame(old, fresh)) return;
  if (old.kind === 'scalar' && fresh.kind === 'scalar') {
    if (!sameScalar(old, fresh, before, after)) found.push({ before, after });
  } else if (old.kind === 'list' && fresh.kind === 'list') compareLists(before, after, old, fresh, found);
  else if (old.kind === 'mapping' && fresh.kind === 'mapping') compareMappings(before, after, old, fresh, found);
  else if (after.depth > 0 && childNodes(old).length + childNodes(fresh).length === 0) found.push({ before, after });
  else {
    for (const whole of wholes(before)) found.push({ before: whole });
    for (const whole of wholes(after)) found.push({ after: whole });
  }
}
