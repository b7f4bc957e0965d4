import type { Span, Value } from '../../tree.ts';

/** The part of JavaScript, TypeScript and Lua that can hold data. Each language is translated to it, and one reader follows. */
export type Expression = { start: number; end: number; /** With the casts around it. */ whole?: Span } & (
  | { type: 'literal'; value: Value }
  | { type: 'name'; name: string }
  | { type: 'member'; object: Expression; key: Expression }
  | { type: 'record'; fields: Field[] }
  | { type: 'list'; items: Expression[] }
  | { type: 'spread'; of: Expression }
  | { type: 'operation'; operator: string; operands: Expression[] }
  | { type: 'call'; callee: Expression; args: Expression[] }
  | { type: 'function'; params: string[]; body: Statement[]; numbers: () => number[] }
  /** Anything else, as text that does not depend on layout. */
  | { type: 'other'; text: string }
);

export type ExpressionOf<Type> = Extract<Expression, { type: Type }>;

export interface Field {
  /** Absent for a spread. */
  key?: Expression;
  value: Expression;
  /** Absent for a call's argument, which cannot go without moving the others. */
  span?: Span;
}

export type Statement = { start: number; /** Set if it can be cut out of its block. */ span?: Span } & (
  | { type: 'declare'; name: string; value: Expression }
  | { type: 'assign'; target: Expression; operator: string; value: Expression }
  | { type: 'call'; call: ExpressionOf<'call'> }
  /** `return`, `export default`. */
  | { type: 'result'; value: Expression }
  /** A class, enum or namespace. A class's `params` are its constructor's. */
  | { type: 'group'; name: string; body: Statement[]; params?: string[]; isEnum?: boolean }
  | { type: 'branch'; condition: string; body: Statement[] }
  | { type: 'block'; body: Statement[] }
  /** Code that is not read, such as a loop. */
  | { type: 'code'; end: number; numbers: () => number[] }
);

export interface Language {
  /** The key of a result that has no fields of its own to give. */
  resultKey: string;
  firstIndex: number;
  operators: ReadonlyMap<string, (left: number, right: number) => number>;
  concatenation: string;
}

export const arithmetic: [string, (left: number, right: number) => number][] = [
  ['+', (left, right) => left + right],
  ['-', (left, right) => left - right],
  ['*', (left, right) => left * right],
  ['/', (left, right) => left / right],
];

export function wholeOf({ whole, start, end }: Expression): Span {
  return whole ?? [start, end];
}

/** `['a', 'b', 'c']` for `a.b["c"]`. */
export function pathOf(expression: Expression): string[] | undefined {
  if (expression.type === 'name') return [expression.name];
  if (expression.type !== 'member' || expression.key.type !== 'literal') return undefined;
  return pathOf(expression.object)?.concat(String(expression.key.value));
}

/** Every syntax node under a parser's node, in source order. */
export function* descendants<Syntax extends { type: string }>(root: Syntax): Generator<Syntax> {
  const pending: unknown[] = [root];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next !== 'object' || next === null) continue;
    if ('type' in next) yield next as Syntax;
    else if (!Array.isArray(next)) continue;
    for (const child of Object.values(next).reverse()) pending.push(child);
  }
}
