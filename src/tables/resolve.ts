import { Fault } from '../shared/fault.ts';
import { globMatcher } from '../shared/globs.ts';
import { didYouMean } from '../shared/suggest.ts';
import { tidyPath } from '../shared/paths.ts';
import { formatAddress, parseAddress, type Segment, segmentMatcher } from './address.ts';
import { displayNames } from './entity.ts';
import { identityOf } from './identity.ts';
import { addressOf, childrenOf, itemSpot, rootSpot, type Spot, spotAtKey } from './spot.ts';
import type { Table } from './tree.ts';

/** The child that a report's address means by a segment, found without a search. */
export function exactStep(spot: Spot, segment: Segment): Spot | undefined {
  const { node, table } = spot;
  if (node.kind !== 'list') return node.kind === 'mapping' ? spotAtKey(spot, node, String(segment)) : undefined;
  const at = typeof segment === 'number' ? segment : (identityOf(node, table.options).places.get(segment) ?? -1);
  return at >= 0 && at < node.items.length ? itemSpot(spot, at) : undefined;
}

/** The children that a segment names: by key or position, or else by display name or in another letter case. */
export function step(spot: Spot, segment: Segment): Spot[] {
  const exact = typeof segment === 'string' || spot.node.kind === 'list' ? exactStep(spot, segment) : undefined;
  if (exact) return [exact];
  if (typeof segment === 'number' && spot.node.kind === 'list') return [];
  const children = childrenOf(spot);
  if (typeof segment === 'number') {
    // In a mapping, a position names an earlier copy of a repeated key. Otherwise `[2]` can only mean the key 2.
    const copies = children.filter((child) => child.segment === segment);
    return copies.length > 0 ? copies : children.filter((child) => child.key === String(segment));
  }
  const loose = (name = ''): string => name.normalize().toLowerCase();
  const fits = segmentMatcher(segment);
  const tests: ((child: Spot) => boolean)[] = [
    (child) => fits(child.key ?? child.index),
    (child) => displayNames(child.node).includes(segment),
    (child) => [child.key, ...displayNames(child.node)].some((name) => loose(name) === loose(segment)),
    (child) => child.key === undefined && String(child.index) === segment,
  ];
  for (const test of tests) {
    const found = children.filter(test);
    if (found.length > 0) return found;
  }
  return [];
}

/** The only thing in a spot, when that is a wrapper: a workbook's one sheet, or an XML root. */
export function unwrapped(spot: Spot): Spot | undefined {
  const only = spot.node.kind === 'mapping' && spot.node.entries.length === 1 ? childrenOf(spot)[0] : undefined;
  return only?.node.kind === 'scalar' || only?.owner.firm ? undefined : only;
}

interface Walk {
  spots: Spot[];
  /** The furthest that the path could be followed, and the segment that was not there. */
  stuck?: { at: Spot; segment: Segment };
}

function walk(from: Spot, path: readonly Segment[], skipWrappers: boolean): Walk {
  const into = (spot: Spot, segment: Segment): Spot[] => {
    const found = step(spot, segment);
    const inner = found.length === 0 && skipWrappers ? unwrapped(spot) : undefined;
    return inner ? into(inner, segment) : found;
  };
  let spots = [from];
  for (const segment of path) {
    const next = spots.flatMap((spot) => into(spot, segment));
    if (next.length === 0 && spots[0]) return { spots: [], stuck: { at: spots[0], segment } };
    spots = next;
  }
  return { spots };
}

/** The tables that a file, the end of a path or a glob names. */
function tablesNamed(tables: readonly Table[], file: string): Table[] {
  const exact = tables.filter((table) => table.file === file);
  if (exact.length > 0) return exact;
  const matches = globMatcher([file]);
  return tables.filter((table) => matches(table.file) || table.file.endsWith(`/${file}`));
}

function search(tables: readonly Table[], text: string): { walks: Walk[]; file?: string } {
  const whole = tablesNamed(tables, tidyPath(text.trim()) || '.');
  if (whole.length > 0) return { walks: whole.map((table) => ({ spots: [rootSpot(table)] })) };
  const { file, path } = parseAddress(text);
  const named = file === undefined ? tables : tablesNamed(tables, file);
  return { walks: named.map((table) => walk(rootSpot(table), path, file !== undefined || named.length === 1)), file };
}

/** The lists and groups below a spot, down to the entities in them. */
function collectionsIn(spot: Spot): Spot[] {
  const inner = childrenOf(spot).filter(({ node, owner }) => node.kind !== 'scalar' && !owner.firm);
  return inner.flatMap((child) => [child, ...collectionsIn(child)]);
}

/** A report says "grunt hp", so `grunt.hp` is what people type for `roster.json:enemies.grunt.hp`. */
function searchFromEntities(tables: readonly Table[], text: string): Spot[] {
  const { file, path } = parseAddress(text);
  if (file !== undefined || path.length < 2) return [];
  return tables.flatMap((table) => collectionsIn(rootSpot(table))).flatMap((from) => walk(from, path, false).spots);
}

/** Everything that an address or pattern names. A bare file names its whole table. */
export function resolveAll(tables: readonly Table[], pattern: string): Spot[] {
  return search(tables, pattern).walks.flatMap(({ spots }) => spots);
}

/** The one thing that an address names. With `fromEntity`, one that has no file may start at an entity. */
export function resolve(tables: readonly Table[], address: string, { fromEntity = false } = {}): Spot {
  const { walks, file } = search(tables, address);
  const fromRoots = walks.flatMap(({ spots }) => spots);
  const [found, ...others] = fromRoots.length === 0 && fromEntity ? searchFromEntities(tables, address) : fromRoots;
  if (found && others.length === 0) return found;
  if (found) {
    const shown = [found, ...others].slice(0, 5).map((spot) => `${addressOf(spot)} (line ${spot.line})`);
    throw new Fault({
      message: `${address} could mean ${others.length + 1} things.`,
      fix: `Name one: ${shown.join(', ')}${others.length > 4 ? ' and so on' : ''}.`,
    });
  }

  const ends = walks.flatMap(({ stuck }) => stuck ?? []).sort((a, b) => b.at.depth - a.at.depth);
  const [end] = ends;
  if (!end || (file === undefined && end.at.depth === 0 && /\/|\.(csv|tsv|json|ya?ml|xlsx)$/i.test(address))) {
    const files = tables.map((table) => table.file);
    throw new Fault({
      message: `${file ?? address} is not one of the tables.`,
      fix: didYouMean(file ?? address, files),
    });
  }
  const { at, segment } = end;
  const anywhere = at.depth === 0 && ends.length > 1;
  const choices = (anywhere ? ends.map((other) => other.at) : [at]).flatMap(childrenOf);
  const names = choices.flatMap((child) => [
    child.key ?? formatAddress({ path: [child.index] }),
    ...displayNames(child.node),
  ]);
  const missing = typeof segment === 'number' ? `item [${segment}]` : `"${segment}"`;
  throw new Fault({
    message: `${address} names nothing: ${anywhere ? 'no table has' : `${addressOf(at).replace(/:$/, '')} has no`} ${missing}.`,
    fix: at.node.kind === 'scalar' ? `Did you mean ${addressOf(at)}?` : didYouMean(String(segment), names),
    ...(anywhere ? {} : { file: at.table.file, line: at.line }),
  });
}
