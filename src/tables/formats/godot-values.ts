import type { Entry, Node } from '../tree.ts';
import type { Cursor } from './cursor.ts';
import { endOfString, exactNumber, unescape } from './literals.ts';
import { placed } from './locator.ts';

/** Gives the node that `ExtResource(id)` or `SubResource(id)` stands for. */
export type Resolve = (kind: string, id: string, start: number, depth: number) => Node;

const components: Record<string, string[] | undefined> = {
  Vector2: ['x', 'y'],
  Vector3: ['x', 'y', 'z'],
  Vector4: ['x', 'y', 'z', 'w'],
  Quaternion: ['x', 'y', 'z', 'w'],
  Rect2: ['x', 'y', 'width', 'height'],
  Color: ['r', 'g', 'b', 'a'],
};

const words = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
  ['nil', null],
]);

/** Reads one of Godot's Variants at the cursor. */
export function readVariant(cursor: Cursor, resolve: Resolve, depth: number): Node {
  const { at, offset: start } = cursor;
  const inner = (): Node => readVariant(cursor, resolve, depth + 1);
  const member = (from = cursor.offset): Node => placed(inner(), 'comma', from, cursor.offset);

  function members<Member>(closer: string, read: () => Member): Member[] {
    const opening = cursor.offset++;
    at.checkDepth(depth, opening);
    const found: Member[] = [];
    for (cursor.skip(); cursor.next !== closer; cursor.skip()) {
      if (cursor.next === undefined) throw cursor.unclosed(opening, closer);
      found.push(read());
      cursor.skip();
      if (cursor.next !== closer && !cursor.take(/,/y)) throw cursor.expected(`a comma or \`${closer}\``);
    }
    cursor.offset++;
    return found;
  }

  function pair(): Entry {
    const keyStart = cursor.offset;
    const key = inner();
    const name = key.kind === 'scalar' ? String(key.value) : at.text.slice(keyStart, cursor.offset).replace(/\s/g, '');
    cursor.skip();
    if (!cursor.take(/:/y)) throw cursor.expected('a colon');
    cursor.skip();
    return at.entry(name, keyStart, member(keyStart));
  }

  if (cursor.next === '[') return at.list(members(']', member), start);
  if (cursor.next === '{') return at.mapping(members('}', pair), start);
  if (cursor.peek(/[&^@]?"/y)) return at.scalar(readString(cursor), start, cursor.offset);
  const number = cursor.take(/[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/iy);
  if (number) return at.scalar(exactNumber(Number(number), number), start, cursor.offset);
  const name = cursor.take(/-?[A-Za-z_]\w*/y);
  if (!name) throw cursor.expected('a value');
  // The element types of `Array[int]([1])` and `Dictionary[String, int]({})` are not data.
  const typed = cursor.take(/\[[^\]\r\n]*\](?=\()/y);
  if (cursor.next !== '(') {
    if (words.has(name)) return at.scalar(words.get(name) ?? null, start, cursor.offset);
    if (/^(-?inf|inf_neg|nan)$/.test(name)) return at.scalar(name, start, cursor.offset);
    throw at.invalid(start, `\`${name}\` is not a value`, 'Put text in double quotes.');
  }
  if (name === 'Object') {
    const entries = members(')', () => (cursor.take(/\w+/y) ? [] : [pair()]));
    return at.mapping(entries.flat(), start, name);
  }

  const args = members(')', member);
  const [first] = args;
  if (/^(Ext|Sub)Resource$/.test(name) && first?.kind === 'scalar')
    return resolve(name, String(first.value), start, depth);
  if (first && (typed || name === 'NodePath')) return first;
  const fields = Object.hasOwn(components, name.replace(/i$/, '')) ? components[name.replace(/i$/, '')] : undefined;
  if (!fields || args.length > fields.length) return at.list(args, start);
  return at.mapping(
    args.map((node, index) => ({ key: fields[index]!, line: node.line, node })),
    start,
  );
}

export function readString(cursor: Cursor): string {
  cursor.take(/[&^@]/y);
  const { at, offset: start } = cursor;
  const end = endOfString(at.text, start);
  if (end < 0) throw cursor.unclosed(start, '"');
  cursor.offset = end;
  return unescape(at.text.slice(start + 1, end - 1).replace(/\r\n?/g, '\n'));
}
