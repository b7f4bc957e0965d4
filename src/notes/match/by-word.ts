import type { Tolerances } from '../settings.ts';

import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { isAboutAnother, closest } from './ranking.ts';
import type { Rulings } from './rulings.ts';
import { sizeOf } from './subject.ts';

/** Judges numbers against claims that give no figure: "Reduced Ghoul damage", "Slightly buffed the Knight". */
export function judgeWords(readings: readonly Reading[], rulings: Rulings, tolerances: Tolerances): void {
  const wordy = readings.filter(
    ({ claim }) => !claim.aside && (!claim.figure || (claim.figure.tentative && !rulings.placed.has(claim))),
  );
  const numeric = ({ links }: Reading): Link[] => links.filter(({ subject }) => subject.moves.length > 0);
  const aboutWholes: Link[][] = [];
  for (const reading of wordy) {
    const { claim } = reading;
    const fitting = numeric(reading).filter((link) => namesField(link, reading));
    const nearest = closest(fitting);
    const fullyNamed = new Set(nearest.filter(({ fit }) => fit.whole).map(({ subject }) => subject.thing));
    for (const link of nearest) {
      // "Speed increased" is about `speed`, and only perhaps about `turnSpeed` too.
      if (link.fit.whole || !fullyNamed.has(link.subject.thing)) judgeField(link, fitting, rulings, tolerances);
      else if (directionOf(claim, link.subject, link.fit) === 'agrees') rulings.add(link, 'unclear', 'hint');
    }
    // With no stat in it, a claim that happens to share a word with one field may better name another entity.
    const isOnField = fitting.length > 0 && claim.words.some((word) => word.stat);
    if (isOnField || !(claim.direction ?? claim.manner)) continue;
    const toBeat = nearest.reduce((most, { who }) => Math.max(most, who.score + 0.11), 0);
    const whole = closest(
      numeric(reading).filter(
        (link) => link.who.score > toBeat && link.fit.leftover === 0 && !isAboutAnother(link, reading),
      ),
    );
    if (whole.length > 0) aboutWholes.push(whole);
    else if (fitting.length === 0 && claim.direction?.of === 'amount' && reading.described().length === 0) {
      // A stat that the tables do not have under that name: it may be any that moved that way.
      const moved = numeric(reading).filter(({ who, fit }) => who.is === 'named' && !fit.otherStat);
      for (const link of moved)
        if (directionOf(claim, link.subject, link.fit) === 'agrees') rulings.add(link, 'unclear', 'hint');
    }
  }

  // Where the notes list an entity's changes, "Knight nerfed" above them excuses none that the list leaves out.
  const { itemised } = rulings;
  for (const links of aboutWholes) {
    for (const { claim, subject } of links) if (itemised.has(subject.thing)) rulings.placed.add(claim);
    judgeWhole(
      links.filter(({ subject }) => !itemised.has(subject.thing) && subject.needsNote),
      rulings,
      tolerances,
    );
  }
}

function namesField(link: Link, reading: Reading): boolean {
  const { who, fit, subject } = link;
  if (fit.hits < 0.5 || who.is === 'other' || isAboutAnother(link, reading)) return false;
  if ((fit.direct ? fit.otherStat : fit.strayStats > 0) && !fit.whole && fit.hits < 1.5) return false;
  // With no direction either, another stat in the clause makes it a remark: "The damage aura no longer lingers".
  if (!link.claim.direction && fit.strayStats > 0 && fit.hits < 1.5) return false;
  if (who.is === 'named' || who.is === 'used')
    return fit.direct || fit.strayStats === 0 || fit.hits > 0.5 || !subject.field.stat;
  if (
    who.is === 'akin' &&
    who.score > 0.6 &&
    fit.strayStats === 0 &&
    (who.score > 0.75 || fit.leftover === fit.strangers)
  )
    return true;
  // "Nerfed fire" names a key on the way to the value.
  if (link.claim.direction?.of === 'worth' && fit.leftover === 0 && !link.claim.words.some((word) => word.stat))
    return true;
  return fit.direct || (fit.leftover === 0 && (who.is === 'akin' || fit.hits > 0.5 || fit.inverse));
}

function judgeField(link: Link, rivals: readonly Link[], rulings: Rulings, tolerances: Tolerances): void {
  const { claim, subject, who, fit } = link;
  const direction = directionOf(claim, subject, fit);
  // With words left over, the claim may be about an entity that is not in the tables.
  const isSure =
    who.is === 'named' ||
    who.is === 'used' ||
    fit.leftover === 0 ||
    fit.hits >= 1.5 ||
    (who.is === 'akin' && who.score > 0.5) ||
    ((direction === 'agrees' || (direction === 'unknown' && claim.direction?.ofBalance)) &&
      !claim.indefinite &&
      isOnlyCandidate(link, rivals));
  const saysChange = Boolean(claim.direction ?? claim.manner) || isEventOf(link);
  if (!saysChange) {
    if (isSure && fit.direct && fit.leftover <= 1 && !claim.statement.hasChildren) rulings.add(link, 'unclear', 'hint');
  } else if (
    direction === 'contrary' &&
    (who.is === 'named' || who.is === 'used' || claim.blanket || rivals.length === 1)
  ) {
    const isTrueOfAnother = rivals
      .slice(0, 50)
      .some(
        (other) => other.subject.thing === subject.thing && directionOf(claim, other.subject, other.fit) === 'agrees',
      );
    if (!isTrueOfAnother) rulings.add(link, 'wrong-direction', 'contrary-word');
  } else if (direction === 'contrary' || direction === 'doubtful') {
    const fitsAnother =
      fit.leftover > 0 &&
      rivals
        .slice(0, 50)
        .some((other) => other.fit.direct && directionOf(claim, other.subject, other.fit) === 'agrees');
    if (isSure && who.is !== 'unknown' && !fitsAnother) rulings.add(link, 'unclear', 'hint');
  } else if (!isSure) {
    if (fit.leftover <= 3 && !isPlayedDown(link, tolerances) && (claim.direction ?? claim.manner !== 'plain'))
      rulings.add(link, 'unclear', 'hint');
  } else if (!claim.direction && isHeading(link)) rulings.placed.add(claim);
  else if (isUnderstated(link, tolerances))
    rulings.add(link, 'understated', claim.manner === 'soft' ? 'soft-word' : 'vague-word');
  else rulings.add(link, 'ok', claim.direction ? 'word' : 'vague-word');
}

/** "Added armor" is true of a rise and "removed armor" of a fall. */
function isEventOf({ claim: { event }, subject }: Link): boolean {
  return (
    event !== undefined &&
    subject.moves.some(({ before = 0, after = 0 }) => Math.abs(after) > Math.abs(before) === (event === 'added'))
  );
}

/** Nobody writes an inner id such as `TowerMissile2`, so the one entity whose field moved that way is the one meant. */
function isOnlyCandidate({ subject: { thing }, fit, who }: Link, rivals: readonly Link[]): boolean {
  const hasInnerId = thing.title === thing.id && !thing.id.includes(' ') && (thing.names[0]?.length ?? 0) > 1;
  return (
    (hasInnerId || who.is === 'akin' || fit.strangers === 0) &&
    fit.direct &&
    fit.strayStats === 0 &&
    rivals.every(({ subject }) => subject.thing === thing)
  );
}

/** "Damage changes:" introduces notes, and is not one. */
function isHeading({ claim, who }: Link): boolean {
  return claim.statement.hasChildren === true && (who.is !== 'named' || !claim.manner);
}

export function isUnderstated({ claim, subject }: Link, tolerances: Tolerances): boolean {
  const isLarge = sizeOf(subject) >= tolerances.largeChange - 1e-9;
  return isLarge && (claim.manner === 'soft' || claim.manner === 'vague' || tolerances.strict);
}

/** If the claim is about this change it understates it, and if not the change is silent. So a doubt excuses nothing. */
export function isPlayedDown(link: Link, tolerances: Tolerances): boolean {
  return link.claim.manner === 'soft' && !link.claim.figure && isUnderstated(link, tolerances);
}

/** A claim about a whole entity covers the values that moved its way. "Reworked" covers none. */
function judgeWhole(links: readonly Link[], rulings: Rulings, tolerances: Tolerances): void {
  const directions = links.map(({ claim, subject, fit }) => directionOf(claim, subject, fit));
  const mayBeTrue = new Set(links.filter((_, at) => directions[at] !== 'contrary').map(({ subject }) => subject.thing));
  links.forEach((link, at) => {
    const { claim, subject, who } = link;
    const direction = directions[at];
    if (!claim.direction && (claim.manner === 'plain' || claim.statement.hasChildren)) return;
    if (direction === 'contrary') {
      if (who.is === 'named' && !mayBeTrue.has(subject.thing)) rulings.add(link, 'wrong-direction', 'entity');
    } else if (isUnderstated(link, tolerances)) rulings.add(link, 'understated', 'entity');
    else if (direction === 'agrees' || !claim.direction) rulings.add(link, 'ok', 'entity');
    else rulings.add(link, 'unclear', 'hint');
  });
}
