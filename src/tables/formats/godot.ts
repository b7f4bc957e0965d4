import type { Entry, Mapping, Node, Scalar, Source, TextFormat } from '../tree.ts';
import { Cursor } from './cursor.ts';
import { Draft } from './draft.ts';
import { Expansion } from './expansion.ts';
import { readString, readVariant, type Resolve } from './godot-values.ts';
import { quote, spellTyped } from './literals.ts';
import { Locator } from './locator.ts';
import { cannotHold } from './untyped.ts';

interface Section {
  name: string;
  start: number;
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
  const named = new Set<string>();
  const unnamed = new Map<string, Mapping>();
  const placed = new Set<string>();

  const resolve: Resolve = (kind, id, start, depth) => {
    const resource = kind === 'SubResource' ? unnamed.get(id) : undefined;
    if (!resource) return at.scalar((kind === 'ExtResource' && paths.get(id)) || id, start, cursor.offset);
    const shared = expansion.reuse(resource, id, start, depth);
    if (placed.has(id)) return shared;
    placed.add(id);
    return resource;
  };

  for (const { name, start, attributes, properties } of sections(cursor, resolve)) {
    const attribute = (key: string): string => {
      const node = attributes.find((entry) => entry.key === key)?.node;
      return node?.kind === 'scalar' ? String(node.value) : '';
    };
    const [id, type, line] = [attribute('id'), attribute('type'), at.line(start)];
    if (name === 'ext_resource') paths.set(id, attribute('path') || attribute('uid'));
    else if (/^(resource|gd_resource|gd_scene|)$/.test(name)) properties.forEach((entry) => root.add(entry));
    else if (name === 'sub_resource' && isGenerated(id, type)) unnamed.set(id, at.mapping(properties, start));
    else if (name === 'sub_resource') {
      named.add(id);
      root.append(name, line, at.mapping([...attributes.filter(({ key }) => key === 'id'), ...properties], start));
    } else if (name === 'node') {
      const path = [attribute('parent'), attribute('name')].filter((part) => part && part !== '.').join('/');
      const kept = attributes.filter(({ key }) => !/^(name|parent|unique_id)$/.test(key));
      // The scene's root and one of its children may share a name.
      const nodes = root.open(name, line);
      nodes.add(at.entry(nodes.freeKey(path), start, at.mapping([...kept, ...properties], start)));
    } else if (attributes.length > 0) root.append(name, line, at.mapping([...attributes, ...properties], start));
    else root.add(at.entry(name, start, at.mapping(properties, start)));
  }
  for (const [key, node] of unnamed) if (!placed.has(key)) root.add({ key, line: node.line, node });
  return { root: root.node, paths, named };
}

function isGenerated(id: string, type: string): boolean {
  return /^\d+$/.test(id) || (id.startsWith(type) && /^_[a-z\d]{5}$/.test(id.slice(type.length)));
}

/** Lazy, so that a section's references resolve against the sections before it. */
function* sections(cursor: Cursor, resolve: Resolve): Generator<Section> {
  const { at } = cursor;
  const pair = (): Entry => {
    const start = cursor.offset;
    const key = cursor.next === '"' ? readString(cursor) : cursor.take(/[^=\r\n[\]]+/y)?.trim();
    if (!cursor.take(/[ \t]*=/y) || key === undefined) {
      cursor.offset = start;
      throw cursor.expected('`name = value`');
    }
    cursor.take(/[ \t]*/y);
    return at.entry(key, start, readVariant(cursor, resolve, 2));
  };

  for (cursor.skip(); cursor.next !== undefined;) {
    const section: Section = { name: '', start: cursor.offset, attributes: [], properties: [] };
    if (cursor.take(/\[/y)) {
      section.name = cursor.take(/[^=\]\r\n]*(?=\])|[^\s\]]*/y) ?? '';
      for (cursor.skip(); !cursor.take(/\]/y); cursor.skip()) section.attributes.push(pair());
    }
    for (cursor.skip(); cursor.peek(/[^[]/y); cursor.skip()) section.properties.push(pair());
    yield section;
  }
}
