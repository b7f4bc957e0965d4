import type { Node, Span } from '../../tree.ts';
import { Draft } from '../draft.ts';
import { placed } from '../locator.ts';
import { holdsData } from './calls.ts';
import { print } from './print.ts';
import type { Scope } from './scope.ts';
import { isData, publish, readLocalTables, readStatements } from './statements.ts';
import { type Expression, pathOf, type Statement, wholeOf } from './syntax.ts';
import { keyName, readExpression } from './values.ts';

const globalObject = /^(module\.exports|exports|window|globalThis|global|self|this|_G)$/;

/** Where `a.b.c` lives: the mapping `a.b`, made if need be, and the key `c`. */
function slotOf(target: Expression, scope: Scope): [owner: Draft, key: string] {
  const { at } = scope.script;
  if (target.type === 'member') {
    const key = keyName(target.key, scope);
    const known = scope.find(target.object, true);
    const owner = Draft.of(known);
    if (owner) return [owner, key];
    if (!known && globalObject.test(print(target.object))) return [scope.draft, key];
    if (!known && /^(name|member)$/.test(target.object.type)) {
      const [outer, name] = slotOf(target.object, scope);
      if (!outer.get(name) || Draft.of(outer.get(name))) return [outer.open(name, at.line(target.start)), key];
    }
  }
  // A field of an alias or of a list item is kept under the whole of its target.
  return [scope.draft, print(target)];
}

function depthOf(target: Expression, scope: Scope): number {
  return target.type === 'member' ? depthOf(target.object, scope) + 1 : scope.depth + 1;
}

export function assign({ target, operator, value, start, span }: Statement & { type: 'assign' }, scope: Scope): void {
  const { at, signatures } = scope.script;
  if (value.type === 'function') signatures.set(print(target), value.params);
  if (/^(module\.)?exports(\.default)?$/.test(print(target))) return publish(value, scope);
  if (!isData(value)) return readLocalTables(pathOf(target)?.at(-1) ?? print(target), value, scope);
  if (pathOf(target)?.at(-1) === '__index') return;
  if (target.type === 'member' && print(target.key) === `(#${print(target.object)}) + 1`) {
    return append(target.object, [value], scope, span);
  }
  if (
    target.type === 'member' &&
    globalObject.test(print(target.object)) &&
    print(value) === keyName(target.key, scope)
  )
    return;

  at.checkDepth(depthOf(target, scope) - 1, start);
  const node = readExpression(value, scope, depthOf(target, scope));
  if (span) placed(node, target.type === 'member' ? 'statement' : 'declaration', ...span);
  const [owner, key] = slotOf(target, scope);
  const earlier = owner.get(key);
  if (earlier && isEmpty(node)) return;
  // `hp *= 2` and `hp = hp * 2` build on the earlier value, so that stays in the table too.
  const builds = operator !== '=' || (earlier && value.type !== 'literal' && print(value).includes(print(target)));
  if (builds) return owner.add(at.entry(owner.freeKey(`${key} ${operator}`), start, node));
  owner.put(at.entry(key, start, node));
  if (target.type === 'name') scope.bind(key, node);
}

/** Calls that fill a table: `list.push({…})`, `data:extend{…}`, `register("ghoul", {…})`, and wrappers around a whole file. */
export function assignFromCall({ call, span }: Statement & { type: 'call' }, scope: Scope): void {
  const { callee, args, start } = call;
  const [first, second, third] = args;
  const wrapper = callee.type === 'member' && callee.object.type === 'function' ? callee.object : callee;
  const name = pathOf(callee)?.join('.');
  if (wrapper.type === 'function' || name === 'define') {
    for (const code of [wrapper, ...args]) {
      if (code.type === 'function') readStatements(code.body, scope.inner(scope.draft, scope.depth));
    }
  }
  if (name === undefined || !first || /^(console|print|assert)\b/.test(name)) return;

  const set = (object: Expression, key: Expression, value: Expression, whole?: Span): void =>
    assign(
      { type: 'assign', start, operator: '=', target: { ...key, type: 'member', object, key }, value, span: whole },
      scope,
    );
  if (name === 'table.insert') return append(first, args.slice(-1), scope, span);
  if (name === 'Object.assign' && second?.type === 'record' && !third && second.fields.every(({ key }) => key)) {
    return second.fields.forEach(({ key, value }) => set(first, key!, value));
  }
  if (callee.type === 'member' && name.endsWith('.push'))
    return append(callee.object, args, scope, args.length === 1 ? span : undefined);
  if (callee.type === 'member' && name.endsWith('.set') && second) return set(callee.object, first, second, span);

  // Lua's `data:extend{}` adds nothing.
  if (!second && first.type === 'record' && first.fields.length === 0) return;
  const figures = args.every((arg) => arg.type === 'literal') && args.some((arg) => /^-?\d/.test(print(arg)));
  if (!figures && !args.some(holdsData)) return;
  if (first.type === 'list' && !second) append(callee, first.items, scope);
  else append(callee, [call], scope, span);
}

/** `statement` is given when it adds just the one value. */
function append(target: Expression, values: Expression[], scope: Scope, statement?: Span): void {
  const { at } = scope.script;
  const depth = depthOf(target, scope) + 1;
  at.checkDepth(depth - 1, target.start);
  const items = values.map((value) =>
    placed(readExpression(value, scope, depth), statement ? 'statement' : 'comma', ...(statement ?? wholeOf(value))),
  );
  const [owner, key] = slotOf(target, scope);
  const line = at.line(target.start);
  const earlier = owner.get(key);
  // Lua's `{}` turns out to be a list.
  if (earlier?.kind === 'mapping' && isEmpty(earlier)) {
    owner.put({
      key,
      line: earlier.line,
      node: { ...at.list([], earlier.start ?? target.start), line, extent: earlier.extent },
    });
    if (target.type === 'name') scope.bind(key, owner.get(key));
  }
  const free = (owner.get(key)?.kind ?? 'list') === 'list';
  for (const item of items) owner.append(free ? key : `${key}()`, line, item);
}

function isEmpty(node: Node): boolean {
  return node.kind === 'mapping' && node.entries.length === 0;
}
