import { posix } from 'node:path';
import { Grid, GridRow } from './grid/grid.ts';
import { identityOf, keyedBy } from './identity.ts';
import { displayRank, isStepName, keyRank } from './key-names.ts';
import { childNodes, isMapping, isRowList, isSpreadMapping, nodeAt, valueOf } from './nodes.ts';
import type { Spot } from './spot.ts';
import type { Entry, List, Mapping, Node, Table } from './tree.ts';

/** The thing that a designer would say a value belongs to. */
export interface Owner {
  readonly name: string;
  /** The depth of the entity's own spot. At 0 it is the file. */
  readonly depth: number;
  /** False for a file or a section such as `economy`, which gives way to any entity further down. */
  readonly firm: boolean;
}

type Place = Omit<Spot, 'owner'> & { parent: Spot };

const wrapperName = /^(default|exports|module|data|(game_?)?(config|balance|settings|tuning|constants|rules))$/i;

const plainEntries = (node: Mapping): Mapping['entries'] => node.entries.filter(({ node }) => node.kind === 'scalar');
const hasOwnKey = (node: Mapping): boolean => plainEntries(node).some(({ key }) => (keyRank(key) ?? 2) < 2);
const hasFigures = (node: Mapping): boolean => node.entries.some((entry) => typeof valueOf(entry.node) === 'number');
const isPlural = (name = ''): boolean => /[^su]s$|(list|table|roster)$/i.test(name) && !wrapperName.test(name);

/** The fields that hold a name for players, the best first. */
function displayFields(node: Node): string[] {
  const keys =
    node instanceof GridRow ? [...node.grid.columns.keys()] : isMapping(node) ? node.entries.map(({ key }) => key) : [];
  return keys
    .filter((key) => displayRank(key) !== undefined)
    .sort((a, b) => (displayRank(a) ?? 0) - (displayRank(b) ?? 0));
}

export function displayNames(node: Node, fields = displayFields(node)): string[] {
  // Some games wrap a name for translation: `"name": { "str": "crank rifle" }`.
  const values = fields
    .map((field) => nodeAt(node, field))
    .map((name) => valueOf(name && (childNodes(name)[0] ?? name)));
  return values.filter((value): value is string => typeof value === 'string' && /^.{1,80}$/.test(value));
}

/** `dark_mage.xml` with the name "Dark Mage" is about one thing, however many sections it has. */
function nameSharedWithFile(root: Mapping, fileName: string): string | undefined {
  const letters = (text: string): string => text.replace(/[^\p{L}\d]/gu, '').toLowerCase();
  const [stem = ''] = fileName.split('.');
  const isOwnName = ({ key, node }: Entry): boolean =>
    (keyRank(key) ?? 2) < 2 && letters(String(valueOf(node))) === letters(stem);
  const own = wrapperName.test(stem) || isPlural(stem) ? undefined : plainEntries(root).find(isOwnName);
  return own && String(valueOf(own.node));
}

export function rootOwner({ file, root, format }: Table): Owner {
  const name = posix.basename(file).replace(/(?<=.)\.[^.]*$/, '');
  if (!isMapping(root)) return { name, depth: 0, firm: false };
  const mostlyPlain = plainEntries(root).length * 2 > root.entries.length;
  const hasCollection = root.entries.some(({ key, node }) => isPlural(key) && childNodes(node).some(isMapping));
  const isTyped = typeof valueOf(nodeAt(root, 'type')) === 'string' && hasFigures(root) && !isPlural(name);
  const ownFile =
    format === 'hjson' ||
    format === 'unity' ||
    ((isTyped || (hasOwnKey(root) && !hasCollection)) && !wrapperName.test(name));
  if (mostlyPlain && ownFile) return { name, depth: 0, firm: true };
  const hasStats = hasFigures(root) && !nodeAt(root, 'version');
  const isThing = !hasCollection || hasStats || nodeAt(root, 'stats') !== undefined;
  const ownName = isThing ? nameSharedWithFile(root, name) : undefined;
  return { name: ownName ?? name, depth: 0, firm: ownName !== undefined };
}

const alike = new WeakMap<Mapping, boolean>();

/** Whether a mapping holds things of one kind: mappings that share most of their keys. */
function holdsAlike(parent: Mapping, depth: number): boolean {
  let result = alike.get(parent);
  if (result === undefined) {
    const members = childNodes(parent).filter(isMapping).slice(0, 50);
    const counts = new Map<string, number>();
    for (const { key } of members.flatMap((member) => member.entries)) counts.set(key, (counts.get(key) ?? 0) + 1);
    const sharing = members.filter(
      ({ entries }) =>
        entries.filter(({ key }) => (counts.get(key) ?? 0) > 1).length * 2 >= Math.max(entries.length, 1),
    );
    result = sharing.length > 1 && sharing.length >= Math.min(parent.entries.length, 50) * 0.6;
    // Something with figures of its own, such as a player, has parts that look alike without being entities.
    result &&= depth === 0 || !hasFigures(parent);
    alike.set(parent, result);
  }
  return result;
}

const leadingNames = new WeakMap<Grid, string | undefined>();

/** A grid that puts unique names first, before its ids, is read by those names. */
function leadingName(grid: Grid): string | undefined {
  if (!leadingNames.has(grid)) {
    const [first = ''] = grid.names;
    const isUnique = displayRank(first) !== undefined && keyedBy(grid, [first], false).repeats === 0;
    leadingNames.set(grid, isUnique ? first : undefined);
  }
  return leadingNames.get(grid);
}

function rowName({ node, key, index, parent, table }: Place, list: List): string {
  const { fields, declared } = identityOf(list, table.options);
  const [field = '', ...more] = fields;
  const listName = parent.key ?? parent.owner.name;
  if (key === undefined) {
    const words = childNodes(node)
      .map(valueOf)
      .filter((value) => typeof value === 'string' && /^\S{1,20}$/.test(value));
    const described = list instanceof Grid ? words.slice(0, 3).join(' ') : '';
    return displayNames(node)[0] ?? (described || `${listName}[${index}]`);
  }
  if (more.length > 0) {
    const [first = '', ...rest] = key.split('/');
    const lead = isOpaque(first) ? displayNames(node)[0] : first;
    if (lead !== undefined) return [lead, ...rest].join(' ');
    // Bare numbers say nothing without their columns: `unit 4 level 2`.
    return fields
      .map((part) => `${part.replace(/([\s_-]id|(?<=[a-z])I[dD])$/, '')} ${valueOf(nodeAt(node, part)) ?? ''}`.trim())
      .join(' ');
  }
  // A row that continues the one above goes by that one's name.
  if (valueOf(nodeAt(node, field)) === '') return displayNames(node)[0] ?? key.replace(/\/\d+$/, '');
  if (isOpaque(key)) return displayNames(node)[0] ?? `${isStepName(field) || !declared ? field : listName} ${key}`;
  const leading = list instanceof Grid && list.names[0] !== field ? leadingName(list) : undefined;
  if (leading !== undefined) return displayNames(node, [leading])[0] ?? key;
  const translated = /^[\w.]+\("([^"]+)"\)$/.exec(key)?.[1];
  if (translated !== undefined) return translated;
  // An XML patch names its target inside an XPath.
  return /\[@?(?:def)?name\s*=\s*["']([^"']+)/i.exec(key)?.[1] ?? key;
}

/** `core` in `core.register_ore({…})` only gathers calls. */
function isRegistry(node: Mapping, key: string): boolean {
  const [call] = childNodes(childNodes(node)[0] ?? node);
  return isMapping(call) && call.tag?.startsWith(`${key}.`) === true;
}

function isOpaque(key: string): boolean {
  return /^(-?[\d.]+|[\da-f-]{24,})$/i.test(key);
}

/** Decides, on the way down, where the collections end and an entity begins. */
export function ownerOf(place: Place): Owner {
  const { node, parent, depth, table, key = '' } = place;
  if (parent.owner.firm || !isMapping(node)) return parent.owner;
  if (parent.node.kind === 'list') {
    // In `- Ghoul: { hp: 5 }`, the entity is one step further down.
    const wraps = place.key === undefined && isSpreadMapping(parent.node) && isMapping(node.entries[0]?.node);
    if (wraps && table.format !== 'xml') return parent.owner;
    return { name: rowName(place, parent.node), depth, firm: true };
  }
  if (parent.parent?.node.kind === 'list') return { name: key, depth, firm: true };

  const holdsRows = childNodes(node).every((child) => isMapping(child) || isRowList(child));
  const isCollection = holdsRows && node.entries.length > 0 && (isPlural(key) || isRegistry(node, key));
  const firm =
    table.format === 'ini' ||
    table.format === 'miniyaml' ||
    (hasOwnKey(node) && !wrapperName.test(key)) ||
    (!isCollection && (isPlural(parent.key) || holdsAlike(parent.node as Mapping, parent.depth)));
  if (firm)
    return {
      name: isOpaque(key) ? (displayNames(node)[0] ?? `${parent.key ?? parent.owner.name} ${key}`) : key,
      depth,
      firm,
    };

  const inWrapper =
    parent.owner.depth === 0 ||
    (parent.owner.depth === parent.depth && (wrapperName.test(parent.key ?? '') || table.format === 'xml'));
  return inWrapper ? { name: key, depth, firm: false } : parent.owner;
}
