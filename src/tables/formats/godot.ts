import type { Entry, Layout, Mapping, Node, Scalar, Source, Span, TextFormat } from '../tree.ts';
import { Cursor } from './cursor.ts';
import { Draft } from './draft.ts';
import { Expansion } from './expansion.ts';
import { readString, readVariant, type Resolve } from './godot-values.ts';
import { quote, spellTyped } from './literals.ts';
import { Locator, placed } from './locator.ts';
import { cannotHold } from './untyped.ts';

interface Section {
  name: string;
  start: number;
  end: number;
  attributes: Entry[];
  properties: Entry[];
}

/** Resources, scenes and ConfigFiles. The ids that the editor makes up and renumbers never reach the tree. */
export const godot: TextFormat = {
  parse: (source) => read(source).root,

  spell(value, old, scalar, source) {
    if (typeof value !== 'string') return spellTyped(value, old);
    if (/^(Ext|Sub)Resource/.test(old)) return spellReference(value, old, scalar, source);
    return (/^[&^@]/.exec(old)?.[0] ?? '') + quote(value);
  },
};

function spellReference(target: string, old: string, scalar: Scalar, source: Source): string {
  const { paths, named } = read(source);
  const external = [...paths].find(([, path]) => path === target)?.[0];
  const id = external ?? (named.has(target) ? target : undefined);
  if (id === undefined) throw cannotHold(`\`${target}\`, a resource that the file does not list,`, scalar, source);
  const argument = old.includes('"') ? quote(id) : ` ${id} `;
  return `${external === undefined ? 'Sub' : 'Ext'}Resource(${argument})`;
}

function read(source: Source): { root: Node; paths: Map<string, string>; named: Set<string> } {
  const at = new Locator(source, 'Godot resource text');
  const cursor = new Cursor(at, /\s+|[;#].*/y);
  const expansion = new Expansion(at);
  const root = new Draft(1);
  const paths = new Map<string, string>();
  const listings = new Map<string, Span>();
  const named = new Set<string>();
  const unnamed = new Map<string, Mapping>();
  const used = new Set<string>();

  const resolve: Resolve = (kind, id, start, depth) => {
    const resource = kind === 'SubResource' ? unnamed.get(id) : undefined;
    const listing = kind === 'ExtResource' ? listings.get(id) : undefined;
    if (listing) return placed(at.scalar(paths.get(id) || id, start, cursor.offset), 'listing', ...listing);
    if (!resource) return at.scalar(id, start, cursor.offset);
    const shared = expansion.reuse(resource, id, start, depth);
    if (used.has(id)) return shared;
    used.add(id);
    return resource;
  };

  for (const { name, start, end, attributes, properties } of sections(cursor, resolve)) {
    const attribute = (key: string): string => {
      const node = attributes.find((entry) => entry.key === key)?.node;
      return node?.kind === 'scalar' ? String(node.value) : '';
    };
    const [id, type, line] = [attribute('id'), attribute('type'), at.line(start)];
    const section = (kept: Entry[], layout: Layout = 'section'): Mapping =>
      placed(at.mapping([...kept, ...properties], start), layout, start, end);
    if (name === 'ext_resource') {
      paths.set(id, attribute('path') || attribute('uid'));
      listings.set(id, [start, end]);
    } else if (/^(resource|gd_resource|gd_scene|)$/.test(name)) properties.forEach((entry) => root.add(entry));
    else if (name === 'sub_resource' && isGenerated(id, type)) unnamed.set(id, section([], 'resource'));
    else if (name === 'sub_resource') {
      named.add(id);
      root.append(name, line, section(attributes.filter(({ key }) => key === 'id')));
    } else if (name === 'node') {
      const path = [attribute('parent'), attribute('name')].filter((part) => part && part !== '.').join('/');
      const kept = attributes.filter(({ key }) => !/^(name|parent|unique_id)$/.test(key));
      // The scene's root and one of its children may share a name.
      const nodes = root.open(name, line);
      nodes.add(at.entry(nodes.freeKey(path), start, section(kept)));
    } else if (attributes.length > 0) root.append(name, line, section(attributes));
    else root.add(at.entry(name, start, section([])));
  }
  for (const [key, node] of unnamed) if (!used.has(key)) root.add({ key, line: node.line, node });
  return { root: root.node, paths, named };
}

function isGenerated(id: string, type: string): boolean {
  return /^\d+$/.test(id) || (id.startsWith(type) && /^_[a-z\d]{5}$/.test(id.slice(type.length)));
}

/** Lazy, so that a section's references resolve against the sections before it. */
function* sections(cursor: Cursor, resolve: Resolve): Generator<Section> {
  const { at } = cursor;
  const pair = (layout: Layout): Entry => {
    const start = cursor.offset;
    const key = cursor.next === '"' ? readString(cursor) : cursor.take(/[^=\r\n[\]]+/y)?.trim();
    if (!cursor.take(/[ \t]*=/y) || key === undefined) {
      cursor.offset = start;
      throw cursor.expected('`name = value`');
    }
    cursor.take(/[ \t]*/y);
    return at.entry(key, start, placed(readVariant(cursor, resolve, 2), layout, start, cursor.offset));
  };

  for (cursor.skip(); cursor.next !== undefined;) {
    const section: Section = { name: '', start: cursor.offset, end: 0, attributes: [], properties: [] };
    if (cursor.take(/\[/y)) {
      section.name = cursor.take(/[^=\]\r\n]*(?=\])|[^\s\]]*/y) ?? '';
      for (cursor.skip(); !cursor.take(/\]/y); cursor.skip()) section.attributes.push(pair('attribute'));
    }
    section.end = cursor.offset;
    for (cursor.skip(); cursor.peek(/[^[]/y); cursor.skip()) {
      section.properties.push(pair('line'));
      section.end = cursor.offset;
    }
    yield section;
  }
}
