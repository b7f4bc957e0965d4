import type { Tolerances } from '../settings.ts';
import type { Claim } from '../text/claims.ts';
import { isPlayedDown } from './by-word.ts';
import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { closest, has, isAboutAnother, isAboutEntity, topBy } from './ranking.ts';
import type { Rulings } from './rulings.ts';
import { isKin } from './who.ts';

/**
 * Pairs the claims that are about nothing so far with the changes that nothing covers. Notes use nicknames and group
 * names that the tables lack, so a claim and a change that are both left over, and that agree, are no proof of silence.
 */
export function tieLooseEnds(readings: readonly Reading[], rulings: Rulings, tolerances: Tolerances): void {
  const pairs = readings.flatMap((reading) => {
    const { claim, links } = reading;
    if (claim.aside) return [];
    const open = links.filter((link) => !rulings.of(link.subject) && isTrueOf(link) && !isPlayedDown(link, tolerances));
    if (claim.indefinite)
      return open.filter(
        (link) => link.fit.direct && (isAboutEntity(link) || !reading.spokenOf.has(link.subject.thing)),
      );
    if (!rulings.placed.has(claim)) {
      const found = open.filter(
        (link) => mayCover(link, reading) && (isOwnStat(link) || !isAboutAnother(link, reading)),
      );
      return found.length > 0 ? closest(found) : nicknamed(open, reading);
    }
    const covered = links.filter(({ subject }) => rulings.of(subject)?.claim === claim).slice(0, 20);
    const extended = open.filter((link) => covered.some((model) => mayExtend(model, link, reading)));
    if (isFirm(claim) || covered.length === 0 || covered.some(isPlainlyMeant)) return extended;
    const isUnexplained = covered.every(({ who, fit }) => fit.leftover > 0 || who.score < 0.5);
    return [
      ...extended,
      ...open.filter((link) => mayShare(link, reading)),
      ...(isUnexplained ? nicknamed(open, reading) : []),
    ];
  });
  for (const link of pairs) rulings.add(link, 'unclear', 'hint');
}

function isFirm({ figure }: Claim): boolean {
  return figure !== undefined && !figure.tentative;
}

/** "Nerfed the big gun" is about something: an entity with part of that name, or else the only one that is left. */
function nicknamed(open: readonly Link[], reading: Reading): Link[] {
  const possible = open.filter((link) => {
    const { claim, subject, who, fit } = link;
    const isOfBalance = isFirm(claim) ? claim.words.some((word) => word.stat) : claim.direction?.ofBalance;
    return (
      subject.moves.length > 0 &&
      (who.score > 0.5
        ? isOfBalance || !subject.field.stat
        : isOfBalance &&
          who.is !== 'other' &&
          (fit.strangers === 0 || (!isFirm(claim) && reading.named.length === 0))) &&
      !fit.otherStat &&
      !isAboutAnother(link, reading)
    );
  });
  const nearest = topBy(possible, ({ who }) => who.score, 0.15);
  const first = nearest[0]?.subject.thing;
  const isOneFamily = nearest.every(({ subject: { thing } }) => thing === first || (first && isKin(first, thing)));
  return isOneFamily || nearest.every(({ who }) => who.score > 0.5) ? nearest : [];
}

function isTrueOf(link: Link): boolean {
  const { claim, subject, fit } = link;
  return isFirm(claim)
    ? has(link, 'exact', 'agrees')
    : directionOf(claim, subject, fit) === 'agrees' ||
        (claim.direction?.of === 'worth' &&
          (fit.hits >= 0.5 || claim.direction.ofBalance === true) &&
          subject.better === undefined);
}

function mayCover(link: Link, reading: Reading): boolean {
  const { claim, subject, fit, who } = link;
  if (has(link, 'exact', 'agrees')) {
    // The tables may keep the stat under a misleading name, if they have nothing under the note's.
    const isOtherStat = fit.otherStat && reading.described().some((each) => each.fit.direct);
    return fit.hits >= 0.4 || (isAboutEntity(link) && !isOtherStat);
  }
  if (claim.statement.hasChildren) return false;
  if (!isAboutEntity(link))
    return fit.direct || (who.is === 'unknown' && fit.hits >= 0.5 && fit.strayStats === 0 && !fit.inverse);
  return fit.hits >= 0.4 || (who.score > (subject.field.stat ? 0.6 : 0.5) && fit.leftover > 0 && !fit.otherStat);
}

/** The claim names the entity and the field, and has no word to spare but a stat's, as in "vs light armor". */
function isPlainlyMeant({ who, fit }: Link): boolean {
  return (who.is === 'named' || who.is === 'used') && fit.leftover === fit.strayStats && !fit.inverse;
}

/** With no figure and no exact name, the change that fits a claim best is only the likeliest of those that it fits. */
function mayShare(link: Link, reading: Reading): boolean {
  const { who, fit } = link;
  if (who.is === 'other' || isAboutAnother(link, reading)) return false;
  return who.score > 0.6 ? fit.hits >= 0.4 : fit.direct && !fit.otherStat && reading.named.length === 0;
}

/** The entity is right and the stat is close, even if an unchanged value has a closer name. */
function isOwnStat({ who, fit }: Link): boolean {
  return who.is === 'named' && fit.hits >= 0.5 && fit.leftover === 0;
}

/** A note on an entity may be meant for its variants too, and one on a loose group for members that nothing marks. */
function mayExtend(model: Link, link: Link, reading: Reading): boolean {
  const [one, other] = [model.subject, link.subject];
  if (has(model, 'exact') && !has(link, 'exact')) return false;
  if (one.change.field === other.change.field && isKin(one.thing, other.thing)) return true;
  // A description or a script may repeat the number.
  const isSameMove = one.moves.some((move) =>
    other.moves.some(({ before, after }) => before === move.before && after === move.after),
  );
  if ((one.inText || other.inText) && (one.thing === other.thing || link.fit.hits >= 0.5) && isSameMove) return true;
  // One file may repeat a value in each of its sections.
  const isTwin =
    one.change.field === other.change.field &&
    one.change.before === other.change.before &&
    one.change.after === other.change.after;
  if (
    isTwin &&
    model.who.is !== 'named' &&
    link.who.is === 'akin' &&
    link.who.score >= 0.6 &&
    one.holder === other.holder &&
    one.holder.length > 0
  )
    return true;
  if (model.fit.leftover === 0 || model.who.score > 0.62 || link.who.is === 'other' || isAboutAnother(link, reading))
    return false;
  return link.fit.hits >= 0.5 && (one.change.field === other.change.field || (link.fit.direct && link.fit.whole));
}
