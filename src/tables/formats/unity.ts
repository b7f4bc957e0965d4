import type * as YAML from 'yaml';
import type { Entry, Mapping, Node, TextFormat, Value } from '../tree.ts';
import { exactNumber, unicodeEscape } from './literals.ts';
import { Locator } from './locator.ts';
import { readDocuments } from './yaml-documents.ts';
import { spellYaml } from './yaml.ts';

/** What the editor writes for itself, and rewrites on an upgrade. */
const bookkeeping = new Set([
  'm_ObjectHideFlags',
  'm_CorrespondingSourceObject',
  'm_PrefabInstance',
  'm_PrefabAsset',
  'm_PrefabParentObject',
  'm_PrefabInternal',
  'm_GameObject',
  'm_EditorHideFlags',
  'm_EditorClassIdentifier',
  'serializedVersion',
]);

const reference = /^\{fileID: -?\d+(, guid: \w+, type: \d+)?\}$/;

/** Unity's YAML. The main object's fields are the root's; any other object sits beside them under its name. */
export const unity: TextFormat = {
  parse(source) {
    const at = new Locator(source, 'Unity YAML');
    const ids = [...source.text.matchAll(/^--- !u!\d+ &(-?\d+)/gm)].map((header) => header[1]);
    const objects = readDocuments(at, standardYaml(source.text), (scalar) => readScalar(scalar, at)).map((document) => {
      const [wrapper, other] = document.kind === 'mapping' ? document.entries : [];
      if (other || wrapper?.node.kind !== 'mapping') {
        const message = 'This is not a Unity object, which has one class name with its fields below it.';
        throw at.fault(0, message, 'Check the indentation. For plain YAML, set `format: yaml`.');
      }
      return { ...wrapper, node: { ...(tidy(wrapper.node, at) as Mapping), extent: document.extent } };
    });
    const main = objects.length === 1 ? objects[0] : objects[ids.indexOf('11400000')];
    const others = objects.flatMap((object, index) => (object === main ? [] : [{ ...object, id: ids[index] }]));
    return at.mapping([...(main?.node.entries ?? []), ...byName(others)], 0);
  },

  spell(value, old, scalar, source) {
    if (typeof value !== 'string')
      return spellYaml(typeof value === 'boolean' ? Number(value) : value, old, scalar, source);
    if (old.startsWith('{') && reference.test(value)) return value;
    if (/^\d+$/.test(old) && /^[\da-f]+$/.test(value) && typeof readText(value) === 'string') return value;
    // Unity writes nothing but ASCII.
    return spellYaml(value, old, scalar, source, /[^ -~]/.test(value)).replace(/[^ -~]/g, unicodeEscape);
  },
};

/** Removes what YAML forbids, keeping every offset: `stripped` in a header, and a closing quote at the margin. */
function standardYaml(text: string): string {
  return text
    .replace(/(?<=^---) !u!.*/gm, (header) => ' '.repeat(header.length))
    .replace(/(?<![\r\n])[\r\n]+'$/gm, (end) => "'".padStart(end.length));
}

function readScalar({ type, source, range }: YAML.Scalar.Parsed, at: Locator): Value {
  if (type === 'PLAIN') return readText(source);
  return type === 'QUOTE_SINGLE' && at.text[range[1] - 2] === '\n' ? source.trimEnd() : source;
}

/** Packed arrays (`0100000002000000`) and hashes are digits too, but not numbers. */
function readText(text: string): Value {
  const numeric = /^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]\d+)?$/i.test(text);
  return numeric ? exactNumber(Number(text), text) : text;
}

function tidy(node: Node, at: Locator): Node {
  if (node.kind === 'scalar') return node;
  if (node.kind === 'list') return { ...node, items: node.items.map((item) => tidy(item, at)) };
  const entries = node.entries.filter(({ key }) => !bookkeeping.has(key));
  return (
    asReference(node, at) ?? { ...node, entries: entries.map((entry) => ({ ...entry, node: tidy(entry.node, at) })) }
  );
}

/** `{fileID: …, guid: …}` is one value, a pointer: its numbers are not quantities. */
function asReference({ entries, extent }: Mapping, at: Locator): Node | undefined {
  const [first, last] = [entries[0], entries.at(-1)];
  if (first?.key !== 'fileID' || first.node.kind !== 'scalar' || last?.node.kind !== 'scalar') return undefined;
  const [start, end] = [first.node.span[0] - '{fileID: '.length, last.node.span[1] + 1];
  const text = at.text.slice(start, end).replace(/\s+/g, ' ');
  return reference.test(text) ? { ...at.scalar(text, start, end), extent } : undefined;
}

function byName(objects: { key: string; line: number; node: Mapping; id: string | undefined }[]): Entry[] {
  const nameOf = ({ key, node }: (typeof objects)[number]): string => {
    const name = node.entries.find((entry) => entry.key === 'm_Name')?.node;
    return name?.kind === 'scalar' && name.value !== '' ? String(name.value) : key;
  };
  const counts = new Map<string, number>();
  for (const name of objects.map(nameOf)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return objects.map((object, index) => {
    const name = nameOf(object);
    return {
      key: counts.get(name) === 1 ? name : `${name}&${object.id ?? index}`,
      line: object.line,
      node: object.node,
    };
  });
}
