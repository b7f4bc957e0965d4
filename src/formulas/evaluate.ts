import { functions, perItem, type TableAccess } from './functions.ts';
import { atLeast, memberOf, Mistake, numberOf, type RowOperand, same, truthOf } from './operands.ts';
import type { Term } from './parse.ts';

export interface Scope {
  tables: TableAccess;
  row?: RowOperand;
  previous?: RowOperand;
  it?: unknown;
  /** The values of calls that are the same for every row. Without it, a share of a total would cost n² steps. */
  memo?: Map<Term, unknown>;
}

/** The names that a term takes from outside itself: columns, `row` and `previous`. */
export function freeNames(term: Term): string[] {
  if (term.kind === 'name') return [term.text];
  if (term.kind === 'literal') return [];
  const binds = term.kind === 'call' && perItem.has(term.name);
  return term.parts.flatMap((part, index) => freeNames(part).filter((name) => !(binds && index > 0 && name === 'it')));
}

function nameValue(name: string, scope: Scope): unknown {
  if (name === 'it' && 'it' in scope) return scope.it;
  // A sheet may have a column called row or previous, which then wins.
  if (name === 'row' && !scope.row?.columns.has(name)) return scope.row;
  if (name === 'previous' && !scope.row?.columns.has(name)) return scope.previous;
  return memberOf(scope.row, name);
}

function arithmetic(operator: string, a: number, b: number, divisor: string): number | boolean {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '^':
      return a ** b;
    case '/':
      if (b !== 0) return a / b;
      throw new Mistake(
        `it divides by ${divisor}, which is 0`,
        'Guard it with if(), or leave such rows out with "where".',
      );
    case '<':
      return !atLeast(a, b);
    case '<=':
      return atLeast(b, a);
    case '>':
      return !atLeast(b, a);
    default:
      return atLeast(a, b);
  }
}

function operate(operator: string, [left, right]: [Term, Term], scope: Scope): unknown {
  const truth = (term: Term): boolean => truthOf(evaluate(term, scope), term.text);
  const number = (term: Term): number => numberOf(evaluate(term, scope), term.text);
  if (operator === '&&') return truth(left) && truth(right);
  if (operator === '||') return truth(left) || truth(right);
  if (operator === '==') return same(evaluate(left, scope), evaluate(right, scope));
  if (operator === '!=') return !same(evaluate(left, scope), evaluate(right, scope));
  return arithmetic(operator, number(left), number(right), right.text);
}

const variesByRow = Symbol('varies by row');

function apply(term: Term & { kind: 'call' }, scope: Scope): unknown {
  const known = scope.memo?.get(term);
  if (known !== undefined && known !== variesByRow) return known;
  const result = functions.get(term.name)!.apply({
    count: term.parts.length,
    value: (index, item) => evaluate(term.parts[index]!, item ? { ...scope, ...item } : scope),
    label: (index) => term.parts[index]!.text,
    tables: scope.tables,
  });
  if (known === undefined) scope.memo?.set(term, freeNames(term).length === 0 ? result : variesByRow);
  return result;
}

function finite(value: unknown, term: Term): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Mistake(`${term.text} has no finite value`);
  return value;
}

/** Walks the parsed formula. Nothing in it can reach JavaScript: names are columns and calls are from a fixed list. */
export function evaluate(term: Term, scope: Scope): unknown {
  switch (term.kind) {
    case 'literal':
      return term.value;
    case 'name':
      return nameValue(term.text, scope);
    case 'list':
      return term.parts.map((part) => evaluate(part, scope));
    case 'member':
      return memberOf(evaluate(term.parts[0], scope), evaluate(term.parts[1], scope));
    case 'operator':
      return finite(operate(term.operator, term.parts, scope), term);
    case 'call':
      return finite(apply(term, scope), term);
  }
}
