import type { Node } from '../../tree.ts';
import { print } from './print.ts';
import type { Scope } from './scope.ts';
import { readBody } from './statements.ts';
import { type Expression, type ExpressionOf, type Field, pathOf, wholeOf } from './syntax.ts';
import { readExpression, readFields } from './values.ts';

/** Calls that hand back their first argument. */
const transparent =
  /^(Object\.(freeze|seal|preventExtensions)|(table\.)?freeze|deepFreeze|structuredClone|setmetatable|(table|util|util\.table)\.(deepcopy|clone|copy))$/;

/** The data in a call's arguments, or nothing if the call reads better as a formula: `seconds(5)`. */
export function readCall(call: ExpressionOf<'call'>, scope: Scope, depth: number): Node | undefined {
  const { callee, args, start } = call;
  const [first, second] = args;
  if (callee.type === 'function' && args.length === 0) return readBody(callee, scope, depth);
  const name = pathOf(callee)?.join('.');
  const record = (fields: Field[], tag?: string): Node => readFields(fields, start, scope, depth, tag);
  const field = (key: string, value: Expression): Field => ({
    key: { type: 'literal', value: key, start: value.start - 1, end: value.start },
    value,
  });

  if (name === undefined) {
    // `[…].map(scale)` and `unit({…}).with({…})`
    if (callee.type !== 'member' || !holdsData(call)) return undefined;
    const method = print(callee.key).replaceAll('"', '');
    return record([
      field('of', callee.object),
      field(method, first && !second ? first : { ...call, type: 'list', items: args }),
    ]);
  }
  if (first && transparent.test(name)) return readExpression(first, scope, depth);
  if (name === 'Object.assign') return record(args.map((value) => ({ value })));
  if (/^(Map|Object\.fromEntries)$/.test(name)) {
    const pairs = first ? pairsOf(first) : [];
    if (pairs) return record(pairs);
  }
  if (first && !second && holdsData(first)) {
    return first.type === 'record' ? record(first.fields, name) : readExpression(first, scope, depth);
  }

  const params = scope.script.signatures.get(name);
  const named = first?.type === 'literal' && typeof first.value === 'string';
  if (!second || !(params || named || args.some(holdsData))) return undefined;
  const options = args.findLast((arg) => arg.type === 'record');
  const taken = new Set(options?.fields.map(({ key }) => key?.type === 'literal' && key.value));
  const fields = args.flatMap((arg, index) => {
    if (arg === options) return options.fields;
    const key = /^[\w$]+/.exec(params?.[index] ?? '')?.[0] ?? (index === 0 && named ? 'id' : undefined);
    return [field(key === undefined || taken.has(key) ? `arg${index + 1}` : key, arg)];
  });
  return record(fields, name);
}

export function holdsData(expression: Expression): boolean {
  if (expression.type === 'member') return holdsData(expression.object);
  if (expression.type === 'call') return expression.args.some(holdsData) || holdsData(expression.callee);
  return expression.type === 'record' || expression.type === 'list';
}

function pairsOf(expression: Expression): Field[] | undefined {
  if (expression.type !== 'list') return undefined;
  const fields = expression.items.map((item): Field | undefined => {
    if (item.type === 'spread') return { value: item };
    const [key, value] = item.type === 'list' ? item.items : [];
    return value && { key, value, span: wholeOf(item) };
  });
  return fields.every((found) => found !== undefined) ? fields : undefined;
}
