import { Fault } from '../../../shared/fault.ts';
import type { Scalar, Source, TextFormat, Value } from '../../tree.ts';
import { spellNumber } from '../literals.ts';
import { codeSpans } from './fold.ts';
import { shorthandSpans } from './values.ts';

interface Spelling {
  literal: (value: Value, old: string) => string;
  parses: (code: string) => boolean;
}

export function scriptSpelling({ literal, parses }: Spelling): TextFormat['spell'] {
  function spell(value: Value, old: string, scalar: Scalar, source: Source): string {
    if (codeSpans.has(scalar.span) && /^(code( using |$)|\([^)]*\) => )/.test(String(scalar.value))) {
      const { file } = source;
      throw new Fault({ file, line: scalar.line, message: 'This value is a function.', fix: 'Edit it in the source.' });
    }
    if (typeof value === 'number') return inUnits(value, old) ?? literal(value, old);
    // Where code stood, `Kind.Ice`, `MAX_HP` and `BASE * 3` are code too. A plain word is text.
    const wasCode = codeSpans.has(scalar.span) || scalar.via !== undefined;
    if (typeof value === 'string' && wasCode && /^[A-Z][A-Z\d_]+$|\w\.\w|\w\(| [-+*/] /.test(value) && parses(value))
      return value;
    return literal(value, old);
  }
  return (value, old, scalar, source) =>
    (shorthandSpans.has(scalar.span) ? `${old}: ` : '') + spell(value, old, scalar, source);
}

/** `60 * 1000` set to 90000 is `90 * 1000`. */
function inUnits(value: number, old: string): string | undefined {
  const [, count, units] = /^([\d_.]+)((?: ?\* ?[\d_]+)+)$/.exec(old) ?? [];
  if (!count || !units) return undefined;
  const unit = units
    .split('*')
    .slice(1)
    .reduce((product, factor) => product * Number(factor.replaceAll('_', '')), 1);
  const quotient = value / unit;
  return /^\d+(\.\d{1,2})?$/.test(String(quotient)) ? spellNumber(quotient, count) + units : undefined;
}
