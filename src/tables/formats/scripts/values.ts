import type { Node, Scalar } from '../../tree.ts';
import { Draft } from '../draft.ts';
import { readCall } from './calls.ts';
import { codeSpans, fold } from './fold.ts';
import { print } from './print.ts';
import type { Scope } from './scope.ts';
import { isFactory, readBody } from './statements.ts';
import type { Expression, Field } from './syntax.ts';

/** Spans of fields written `{ speed }`, where a new value has to bring its key. */
export const shorthandSpans = new WeakSet<object>();

export function readExpression(expression: Expression, scope: Scope, depth: number): Node {
  const { at, expansion } = scope.script;
  const { start } = expression;
  switch (expression.type) {
    case 'record':
      return readFields(expression.fields, start, scope, depth);
    case 'list': {
      at.checkDepth(depth, start);
      const items = expression.items.flatMap((item) => {
        const spread = item.type === 'spread' ? readExpression(item.of, scope, depth) : undefined;
        return spread?.kind === 'list' ? spread.items : [readExpression(item, scope, depth + 1)];
      });
      return at.list(items, start);
    }
    case 'name':
    case 'member': {
      const node = scope.find(expression);
      if (node && node.kind !== 'scalar') return expansion.reuse(node, print(expression), start, depth);
      break;
    }
    case 'call':
      return readCall(expression, scope, depth) ?? readScalar(expression, scope);
    case 'function':
      if (isFactory(expression)) return readBody(expression, scope, depth);
      break;
    case 'operation': {
      // `Game.units = Game.units || { … }`
      const [existing, fallback] = expression.operands;
      const defaults = /^(\|\||\?\?|or)$/.test(expression.operator) && /^(name|member)$/.test(existing!.type);
      if (defaults && /^(record|list)$/.test(fallback!.type)) return readExpression(fallback!, scope, depth);
      break;
    }
    default:
  }
  return readScalar(expression, scope);
}

function readScalar(expression: Expression, scope: Scope): Scalar {
  const { at } = scope.script;
  const used: Expression[] = [];
  const value = fold(expression, scope, used);
  if (value === undefined) return codeScalar(print(expression), expression, scope);
  const scalar = at.scalar(value, expression.start, expression.end);
  return used.length > 0 ? { ...scalar, via: print(expression) } : scalar;
}

export function codeScalar(text: string, { start, end }: { start: number; end: number }, scope: Scope): Scalar {
  const scalar = scope.script.at.scalar(text, start, end);
  codeSpans.add(scalar.span);
  return scalar;
}

/** Later fields take the place of those that a spread brought, but a key written twice stays twice. */
export function readFields(fields: readonly Field[], start: number, scope: Scope, depth: number, tag?: string): Node {
  const { at } = scope.script;
  at.checkDepth(depth, start);
  const draft = new Draft(at.line(start), tag);
  const written = new Map<string, string>();
  for (const { key, value } of fields) {
    if (!key) {
      const spread = readExpression(value.type === 'spread' ? value.of : value, scope, depth);
      if (spread.kind === 'mapping') for (const entry of spread.entries) draft.put(entry);
      else draft.put(at.entry(print(value), value.start, spread));
      continue;
    }
    const node = readExpression(value, scope, depth + 1);
    if (node.kind === 'scalar' && key.start === value.start && value.type === 'name') shorthandSpans.add(node.span);
    const spelling = key.type === 'literal' ? String(key.value) : print(key);
    const short = keyName(key, scope);
    // `[Armor.Fire]` beside `[Damage.Fire]` is no duplicate.
    const name = (written.get(short) ?? spelling) === spelling ? short : spelling;
    if (written.has(name)) draft.add(at.entry(name, key.start, node));
    else draft.put(at.entry(name, key.start, node));
    written.set(name, spelling);
  }
  return draft.node;
}

/** `[Kind.Fire]` is `Fire`, and `[GHOUL]` is that constant's text if the file gives it. */
export function keyName(key: Expression, scope: Scope): string {
  if (key.type === 'member' && key.key.type === 'literal' && typeof key.key.value === 'string') return key.key.value;
  const value = fold(key, scope, []);
  return key.type === 'literal' || typeof value === 'string' ? String(value) : print(key);
}
