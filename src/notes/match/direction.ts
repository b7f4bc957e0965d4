import type { Claim } from '../text/claims.ts';
import type { FieldFit } from './field.ts';
import type { Subject } from './subject.ts';

/** Stats whose name may describe the effect, not the number: more "efficiency" is often a smaller one. */
const slippery =
  /^(?:efficienc|accura|acc$|precision|resist|res$|vulnerab|rate$|rof$|aspd$|reload|rarity|penalt|modifier|factor|tier|rank|priority|handling|stab)/;

/** Which way the claim's direction word says that the stored number moved. Only a `sure` sign can accuse. */
export function expectedSign(
  claim: Claim,
  subject: Subject,
  fit: FieldFit,
): { sign: number; sure: boolean } | undefined {
  const { direction } = claim;
  if (!direction) return undefined;
  const isNegative = subject.moves.some(({ before = 0, after = 0 }) => before < 0 || after < 0);
  const isClear = !claim.doubtful && !isNegative && fit.leftover === 0;
  if (direction.of === 'worth') {
    return subject.better && { sign: direction.sign * subject.better, sure: isClear && (fit.direct || fit.hits === 0) };
  }
  if (fit.inverse) return { sign: -direction.sign, sure: isClear && subject.field.pace === 'time' && fit.hits >= 0.5 };
  const name = subject.field.names[0] ?? [];
  const isSlippery = name.some((term) => slippery.test(term.stem) || term.stat?.name === 'fire rate');
  return {
    sign: direction.sign,
    sure: isClear && fit.direct && fit.whole && (!isSlippery || subject.better !== undefined),
  };
}

/** `unknown` where the words give no direction for this field. `doubtful` is contrary, but may be honest. */
export function directionOf(
  claim: Claim,
  subject: Subject,
  fit: FieldFit,
): 'agrees' | 'contrary' | 'doubtful' | 'unknown' {
  const expected = expectedSign(claim, subject, fit);
  if (!expected || subject.moves.length === 0) return 'unknown';
  const agrees = subject.moves.some(({ before, after }) => {
    if (before === undefined || after === undefined) return true;
    return [after - before, Math.abs(after) - Math.abs(before)].some((step) => Math.sign(step) === expected.sign);
  });
  return agrees ? 'agrees' : expected.sure && !subject.inText ? 'contrary' : 'doubtful';
}
