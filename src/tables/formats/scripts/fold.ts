import type { Value } from '../../tree.ts';
import type { Scope } from './scope.ts';
import { type Expression, pathOf } from './syntax.ts';

/** Spans whose scalar holds the text of code, not a string. */
export const codeSpans = new WeakSet<object>();

const functions = new Map<string, (...args: number[]) => number>(
  (['abs', 'ceil', 'floor', 'max', 'min', 'pow', 'round', 'sqrt', 'trunc'] as const).map((name) => [name, Math[name]]),
);

/** Works out arithmetic on literals and known constants. `used` collects the constants. */
export function fold(expression: Expression, scope: Scope, used: Expression[]): Value | undefined {
  const all = (parts: Expression[]): (Value | undefined)[] => parts.map((part) => fold(part, scope, used));
  switch (expression.type) {
    case 'literal':
      return expression.value;
    case 'name':
    case 'member': {
      if (mathName(expression)?.toLowerCase() === 'pi') return Math.PI;
      const node = scope.find(expression);
      if (node?.kind !== 'scalar' || codeSpans.has(node.span)) return undefined;
      used.push(expression);
      return node.value;
    }
    case 'call': {
      const apply = functions.get(mathName(expression.callee) ?? '');
      const args = apply && expression.args.length <= 100 ? all(expression.args) : [undefined];
      return args.every((arg) => typeof arg === 'number') ? finite(apply?.(...args)) : undefined;
    }
    case 'operation': {
      const { operator, operands } = expression;
      const { operators, concatenation } = scope.script.language;
      const [left, right] = all(operands);
      if (operands.length === 1 && typeof left === 'number' && /^[-+]$/.test(operator))
        return operator === '-' ? 0 - left : left;
      if (typeof left === 'number' && typeof right === 'number') return finite(operators.get(operator)?.(left, right));
      // Only literals are joined: joining constants could double a string's length on every line.
      const joinable = operator === concatenation && used.length === 0;
      return joinable && typeof left === 'string' && typeof right === 'string' ? left + right : undefined;
    }
    default:
      return undefined;
  }
}

function mathName(expression: Expression): string | undefined {
  const [owner, name, more] = pathOf(expression) ?? [];
  return owner?.toLowerCase() === 'math' && !more ? name : undefined;
}

/** Rounds away binary noise, so that `0.1 * 3` is 0.3. */
function finite(value: number | undefined): number | undefined {
  if (value === undefined || !Number.isFinite(value)) return undefined;
  return (Number.isSafeInteger(value) ? value : Number(value.toPrecision(15))) + 0;
}
