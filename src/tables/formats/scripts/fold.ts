import type { Value } from '../../tree.ts';
import type { Expression, Language } from './syntax.ts';

/** Works out arithmetic on literals. With a name in it, an expression stays text, so that one edit is one change. */
export function fold(expression: Expression, language: Language): Value | undefined {
  if (expression.type === 'literal') return expression.value;
  if (expression.type !== 'operation') return undefined;
  const { operator, operands } = expression;
  const [left, right] = operands.map((operand) => fold(operand, language));
  if (typeof left === 'string' && typeof right === 'string' && operator === language.concatenation) return left + right;
  if (typeof left !== 'number') return undefined;
  if (operands.length === 1) return operator === '-' ? 0 - left : operator === '+' ? left : undefined;
  const result = typeof right === 'number' ? language.operators.get(operator)?.(left, right) : undefined;
  if (result === undefined || !Number.isFinite(result)) return undefined;
  // Rounding away binary noise makes `0.1 * 3` equal to 0.3.
  return (Number.isSafeInteger(result) ? result : Number(result.toPrecision(15))) + 0;
}
