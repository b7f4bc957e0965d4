import { Fault } from '../../../shared/fault.ts';
import type { Scalar, Source, Span, TextFormat, Value } from '../../tree.ts';
import { spellNumber } from '../literals.ts';

/** The spans of fields written `{ speed }`, where a new value has to bring its key. */
export const shorthandSpans = new WeakSet<Span>();

interface Spelling {
  literal: (value: Value, old: string) => string;
  parses: (code: string) => boolean;
}

const figure = /(?<![\w$.])(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?![\w$])/g;
const looksLikeCode = /^-?([\d.]+|[A-Z][A-Z\d_]+|[a-z]+[A-Z]\w*|Infinity|undefined)$|\w\.\w|\w[([]| [-+*/?] /;

export function scriptSpelling({ literal, parses }: Spelling): TextFormat['spell'] {
  function spell(value: Value, old: string, scalar: Scalar, { file }: Source): string {
    const wasText = /^(["'`]|\[=*\[)/.test(old);
    const code = !wasText && typeof scalar.value === 'string' ? scalar.value : '';
    const retuned = code && typeof value === 'string' ? withFigures(old, code, value) : undefined;
    if (retuned !== undefined) return retuned;
    if (/^(code( using |$)|\(.*\) => )/.test(code)) {
      throw new Fault({ file, line: scalar.line, message: 'This value is a function.', fix: 'Edit it in the source.' });
    }
    if (typeof value === 'number') return inUnits(value, old) ?? literal(value, old);
    // Where no string stood, `Kind.Ice`, `MAX_HP` and `BASE * 3` are code. A plain word is text.
    return typeof value === 'string' && !wasText && looksLikeCode.test(value) && parses(value)
      ? value
      : literal(value, old);
  }
  return (value, old, scalar, source) =>
    (shorthandSpans.has(scalar.span) ? `${old}: ` : '') + spell(value, old, scalar, source);
}

/** When new code differs from the old only in its figures, they alone are rewritten. */
function withFigures(written: string, old: string, wanted: string): string | undefined {
  const figures = (text: string): number[] =>
    (text.match(figure) ?? []).map((found) => Number(found.replaceAll('_', '')));
  const sameWords = old.replace(figure, '0') === wanted.replace(figure, '0');
  if (!sameWords || String(figures(written)) !== String(figures(old))) return undefined;
  const values = figures(wanted).values();
  return written.replace(figure, (found) => spellNumber(values.next().value!, found));
}

/** `60 * 1000` set to 90000 is `90 * 1000`. */
function inUnits(value: number, old: string): string | undefined {
  const [, count, units] = /^([\d_.]+)((?: ?\* ?[\d_]+)+)$/.exec(old) ?? [];
  if (!count || !units) return undefined;
  const factors = units.replaceAll('_', '').split('*').slice(1);
  const quotient = value / factors.reduce((product, factor) => product * Number(factor), 1);
  return /^\d+(\.\d{1,2})?$/.test(String(quotient)) ? spellNumber(quotient, count) + units : undefined;
}
