import type { Tolerances } from '../settings.ts';
import type { Stat } from '../text/stats.ts';
import { isPlayedDown, isUnderstated } from './by-word.ts';
import type { Thing } from './catalog.ts';
import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { has, isAboutAnother, isAboutEntity } from './ranking.ts';
import type { Rulings } from './rulings.ts';

/**
 * The last doubt before a change is called silent: a claim that is still about nothing may be about it. Where the notes
 * settle no number, the notes and the tables share too few words for their silence to mean much.
 */
export function doubtSilence(readings: readonly Reading[], rulings: Rulings, tolerances: Tolerances): void {
  const isLost = rulings.onNumbers.size === 0;
  const doubts = readings.flatMap((reading) =>
    reading.links.filter((link) => {
      const { claim, subject } = link;
      if (rulings.of(subject) || subject.moves.length === 0 || isPlayedDown(link, tolerances)) return false;
      // A description repeats a number that the claim was placed on.
      if (rulings.placed.has(claim) && !(isLost && rulings.onOthers.has(claim)))
        return subject.inText && has(link, 'exact') && isAboutEntity(link);
      return (
        mayBeItsFigure(link, isLost) ||
        mayBeItsWord(link, reading, rulings, isLost) ||
        (!isUnderstated(link, tolerances) && mayBeItsRemark(link, reading, isLost))
      );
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
  const { claim, subject, fit } = link;
  const { direction, figure } = claim;
  if (!direction || claim.aside || (figure && !figure.tentative) || namesAnother(link, reading, isLost)) return false;
  if (fit.otherStat && !isOtherDefence(link)) return false;
  if (!['agrees', 'unknown'].includes(directionOf(claim, subject, fit)) || isAboutAnother(link, reading)) return false;
  if (isAboutEntity(link) && (fit.hits >= 0.4 || !rulings.itemised.has(subject.thing))) return true;
  const isNickname =
    direction.ofBalance === true && !rulings.placed.has(claim) && !claim.indefinite && reading.named.length === 0;
  return isLost && (fit.hits >= 0.4 || isNickname);
}

function namesAnother({ who }: Link, { named }: Reading, isLost: boolean): boolean {
  return who.is === 'other' && !(isLost && named.length > 0 && named.every(isCollection));
}

/** In "lowered upgrade costs", `upgrades` is the key of a list, and no rival entity. */
function isCollection({ id, title }: Thing): boolean {
  return id === title && /[^s]s$/i.test(id);
}

/** Players say "armor" of whatever keeps a unit alive. */
function isOtherDefence({ claim, subject, who }: Link): boolean {
  const isDefence = (stat?: Stat): boolean =>
    stat?.families.some((family) => /^(?:tough|guard)$/.test(family)) ?? false;
  return who.score > 0.5 && isDefence(subject.field.stat) && claim.words.every(({ stat }) => !stat || isDefence(stat));
}

/** "Changed the big tank's cost" and "the Knight was too cheap" point at a value, and say little else. */
function mayBeItsRemark(link: Link, reading: Reading, isLost: boolean): boolean {
  const { claim, subject, who, fit } = link;
  if (
    namesAnother(link, reading, isLost) ||
    fit.otherStat ||
    claim.statement.hasChildren ||
    isAboutAnother(link, reading)
  )
    return false;
  if (claim.wish) return isLost && isAboutEntity(link) && directionOf(claim, subject, fit) !== 'contrary';
  if (claim.aside || claim.direction || claim.figure || !claim.manner) return false;
  if (!isLost) return fit.direct && who.is === 'named';
  return fit.hits >= 0.4 || (claim.manner !== 'plain' && (claim.blanket || isAboutEntity(link)));
}
