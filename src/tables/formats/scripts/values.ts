import type { Node } from '../../tree.ts';
import { Draft } from '../draft.ts';
import { placed } from '../locator.ts';
import { readCall } from './calls.ts';
import { fold } from './fold.ts';
import { print } from './print.ts';
import type { Scope } from './scope.ts';
import { shorthandSpans } from './spell.ts';
import { isFactory, readBody } from './statements.ts';
import { type Expression, type Field, wholeOf } from './syntax.ts';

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
        return spread?.kind === 'list'
          ? spread.items
          : [placed(readExpression(item, scope, depth + 1), 'comma', ...wholeOf(item))];
      });
      return at.list(items, start);
    }
    case 'name':
    case 'member': {
      const node = scope.find(expression);
      // For an enum's member or a named string, the name says more than the value.
      if (!node || (node.kind === 'scalar' && (typeof node.value !== 'number' || scope.isLabel(expression)))) break;
      const alias = expansion.reuse(node, print(expression), start, depth);
      return alias.kind === 'scalar' ? { ...alias, line: at.line(start) } : alias;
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

function readScalar(expression: Expression, { script }: Scope): Node {
  const value = fold(expression, script.language);
  return script.at.scalar(value === undefined ? print(expression) : value, expression.start, expression.end);
}

/** Later fields take the place of those that a spread brought, but a key written twice stays twice. */
export function readFields(fields: readonly Field[], start: number, scope: Scope, depth: number, tag?: string): Node {
  const { at } = scope.script;
  at.checkDepth(depth, start);
  const draft = new Draft(at.line(start), tag, start);
  const spellings = new Map<string, string>();
  for (const { key, value, span } of fields) {
    if (!key) {
      const spread = readExpression(value.type === 'spread' ? value.of : value, scope, depth);
      if (spread.kind === 'mapping') for (const entry of spread.entries) draft.put(entry);
      else draft.put(at.entry(print(value), value.start, spread));
      continue;
    }
    const node = readExpression(value, scope, depth + 1);
    if (span) placed(node, 'comma', ...span);
    if (node.kind === 'scalar' && !node.via && key.start === value.start && value.type === 'name')
      shorthandSpans.add(node.span);
    const spelling = key.type === 'literal' ? String(key.value) : print(key);
    const short = keyName(key, scope);
    // `[Armor.Fire]` beside `[Damage.Fire]` is no duplicate.
    const name = (spellings.get(short) ?? spelling) === spelling ? short : spelling;
    if (spellings.has(name)) draft.add(at.entry(name, key.start, node));
    else draft.put(at.entry(name, key.start, node));
    spellings.set(name, spelling);
  }
  return draft.node;
}

/** `[Kind.Fire]` is `Fire`, and `[GHOUL]` is that constant's text if the file gives it. */
export function keyName(key: Expression, scope: Scope): string {
  if (key.type === 'member' && key.key.type === 'literal' && typeof key.key.value === 'string') return key.key.value;
  if (key.type === 'literal') return String(key.value);
  const constant = scope.find(key);
  return constant?.kind === 'scalar' && typeof constant.value === 'string' ? constant.value : print(key);
}
