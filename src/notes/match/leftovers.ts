import type { Tolerances } from '../settings.ts';
import { isPlayedDown } from './by-word.ts';
import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { has, isAboutAnother, isAboutEntity } from './ranking.ts';
import type { Rulings } from './rulings.ts';

/**
 * The last doubt before a change is called silent: a claim that is still about nothing may be about it. Where no claim
 * at all was placed, the notes and the tables share too few words for their silence to mean much.
 */
export function doubtSilence(readings: readonly Reading[], rulings: Rulings, tolerances: Tolerances): void {
  const isLost = rulings.placed.size === 0;
  const doubts = readings.flatMap((reading) =>
    reading.links.filter((link) => {
      const { subject } = link;
      if (rulings.of(subject) || subject.moves.length === 0 || isPlayedDown(link, tolerances)) return false;
      // A description repeats a number that the claim was placed on.
      if (rulings.placed.has(link.claim)) return subject.inText && has(link, 'exact') && isAboutEntity(link);
      return mayBeItsFigure(link, isLost) || mayBeItsWord(link, reading, rulings, isLost);
    }),
  );
  for (const link of doubts) rulings.add(link, 'unclear', 'hint');
}

/** "Takes 30 s to upgrade" states the new value and leaves its owner to the reader. */
function mayBeItsFigure(link: Link, isLost: boolean): boolean {
  const { claim, who, fit } = link;
  if (!has(link, 'exact', 'agrees')) return false;
  if (claim.figure?.kind === 'value' && fit.hits >= 0.85) return true;
  return isLost && (fit.hits >= 0.4 || (who.is !== 'other' && !claim.figure?.tentative));
}

function mayBeItsWord(link: Link, reading: Reading, rulings: Rulings, isLost: boolean): boolean {
  const { claim, subject, who, fit } = link;
  const { direction, figure } = claim;
  if (!direction || claim.aside || (figure && !figure.tentative) || who.is === 'other' || fit.otherStat) return false;
  if (!['agrees', 'unknown'].includes(directionOf(claim, subject, fit)) || isAboutAnother(link, reading)) return false;
  if (isAboutEntity(link) && (fit.hits >= 0.4 || !rulings.itemised.has(subject.thing))) return true;
  const isNickname = direction.ofBalance === true && !claim.indefinite && reading.named.length === 0;
  return isLost && (fit.hits >= 0.4 || isNickname);
}
