import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { closest, has, isAboutAnother, isAboutEntity } from './ranking.ts';
import type { Rulings } from './rulings.ts';
import { isKin } from './who.ts';

/**
 * Pairs the claims that are about nothing so far with the changes that nothing covers. Notes use nicknames and group
 * names that the tables lack, so a claim and a change that are both left over, and that agree, are no proof of silence.
 */
export function tieLooseEnds(readings: readonly Reading[], rulings: Rulings): void {
  const pairs = readings.flatMap((reading) => {
    const { claim, links } = reading;
    if (claim.aside) return [];
    const open = links.filter((link) => !rulings.of(link.subject) && isTrueOf(link));
    if (claim.indefinite)
      return open.filter(
        (link) => link.fit.direct && (isAboutEntity(link) || !reading.spokenOf.has(link.subject.thing)),
      );
    if (!rulings.placed.has(claim))
      return closest(
        open.filter((link) => mayCover(link, reading) && (isOwnStat(link) || !isAboutAnother(link, reading))),
      );
    const covered = links.filter(({ subject }) => rulings.of(subject)?.claim === claim).slice(0, 20);
    return open.filter((link) => covered.some((model) => mayExtend(model, link, reading)));
  });
  for (const link of pairs) rulings.add(link, 'unclear', 'hint');
}

function isTrueOf(link: Link): boolean {
  const { claim, subject, fit } = link;
  return claim.figure && !claim.figure.tentative
    ? has(link, 'exact', 'agrees')
    : directionOf(claim, subject, fit) === 'agrees' ||
        (claim.direction?.of === 'worth' && fit.hits >= 0.5 && subject.better === undefined);
}

function mayCover(link: Link, reading: Reading): boolean {
  const { claim, subject, fit, who } = link;
  if (has(link, 'exact', 'agrees')) {
    // The tables may keep the stat under a misleading name, if they have nothing under the note's.
    const isOtherStat = fit.strayStats > 0 && subject.field.stat && reading.described().some((each) => each.fit.direct);
    return fit.hits >= 0.4 || (isAboutEntity(link) && !isOtherStat);
  }
  if (claim.statement.hasChildren) return false;
  if (!isAboutEntity(link))
    return fit.direct || (who.is === 'unknown' && fit.hits >= 0.5 && fit.strayStats === 0 && !fit.inverse);
  return (
    fit.hits >= 0.4 ||
    (who.score > (subject.field.stat ? 0.6 : 0.5) && fit.leftover > 0 && !(fit.strayStats > 0 && subject.field.stat))
  );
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
