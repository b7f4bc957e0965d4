import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { closest, has, isAboutAnother, isAboutEntity, topBy } from './ranking.ts';
import type { Rulings } from './rulings.ts';

/** Whether a figure that does not match is surely meant for this change. */
function isMeant(link: Link, reading: Reading): boolean {
  const { claim, who, fit, subject } = link;
  const { figure } = claim;
  if (!figure || isAboutAnother(link, reading)) return false;
  const isPlain = fit.direct && fit.leftover === 0 && !fit.inverse;
  if (figure.tentative) {
    const isStated =
      figure.kind === 'pair'
        ? has(link, 'half', 'opposite')
        : figure.kind !== 'factor' && (fit.whole || Boolean(claim.manner ?? claim.direction));
    const isOld = figure.kind === 'value' && subject.moves.some(({ before }) => before === figure.to.value);
    return isStated && !isOld && who.score > 0.6 && isPlain && !has(link, 'remote');
  }
  if (figure.kind === 'pair' && has(link, 'half', 'opposite')) {
    return isAboutEntity(link)
      ? fit.hits >= 0.5 || fit.leftover === 0 || (who.is !== 'akin' && !fit.otherStat)
      : fit.direct && (fit.strayStats === 0 || fit.whole);
  }
  if (!has(link, 'differs', 'opposite') || (subject.inText && !fit.whole)) return false;
  if (isAboutEntity(link) && !reading.hasField)
    return who.is === 'named' && (fit.direct || reading.changesOf(subject.thing) === 1);
  if (fit.inverse)
    return (
      who.is === 'named' &&
      fit.leftover === 0 &&
      fit.hits >= 0.5 &&
      figure.kind !== 'pair' &&
      figure.kind !== 'value' &&
      isAlone(link, reading)
    );
  // A word or two may only qualify the field, where the entity is sure and no other stat is named.
  const isQualified = who.score > 0.6 && fit.direct && fit.whole && fit.strayStats === 0 && fit.leftover <= 2;
  // No value of the entity fits the words better, and the rest of them name a part of it that the tables do not.
  const isBestFit =
    who.is === 'named' &&
    figure.kind === 'pair' &&
    fit.direct &&
    fit.hits >= 1.4 &&
    fit.strayStats <= fit.strangers &&
    fit.leftover <= fit.strangers + 1 &&
    reading.described()[0]?.cell.address === subject.change.address;
  return (
    (isPlain || isQualified || isBestFit) &&
    who.is !== 'other' &&
    (fit.whole || isAboutEntity(link)) &&
    (who.is !== 'unknown' || claim.blanket || isAlone(link, reading))
  );
}

function isAlone(link: Link, reading: Reading): boolean {
  return (
    reading.links.length <= 200 &&
    !reading.links.some(
      (other) => other !== link && other.fit.hits >= link.fit.hits - 0.1 && other.who.score >= link.who.score,
    )
  );
}

/** Finds the change that each false figure is about, or leaves the likely ones unclear. */
export function accuseFigures(readings: readonly Reading[], rulings: Rulings): void {
  const isOpen = (link: Link): boolean => link.agreements.some(({ move }) => !rulings.confirmed.has(move));
  for (const reading of readings) {
    const { claim } = reading;
    const { figure } = claim;
    if (!figure || claim.aside) continue;
    const wasPlaced = rulings.placed.has(claim);
    const failing = reading.links.filter((link) => link.agreements.length > 0 && !has(link, 'exact', 'agrees'));
    let meant = failing.filter((link) => isMeant(link, reading) && (isOpen(link) || contradictsOther(link, rulings)));
    if (wasPlaced) {
      // True of some, it may still be false of another entity that it covers just as well.
      const right = reading.links.filter((link) =>
        link.agreements.some(({ move }) => rulings.confirmed.get(move)?.link === link),
      );
      const things = new Set(right.map((link) => link.subject.thing));
      const [model] = right;
      meant = meant.filter(
        ({ subject, who, fit }) =>
          model &&
          !things.has(subject.thing) &&
          subject.change.field === model.subject.change.field &&
          fit.leftover === 0 &&
          (claim.blanket
            ? who.is === model.who.is || who.is === 'named'
            : who.is === 'named' && who.score >= model.who.score - 0.015),
      );
    }
    const anchored = topBy(meant, (link) => Number(has(link, 'half', 'opposite')));
    const inLevel = topBy(closest(anchored), ({ subject }) => Number(subject.level === figure.level));
    const accused = topBy(inLevel, ({ fit }) => fit.score, 0.1);
    const fields = new Set(accused.map(({ subject }) => subject.change.field.replace(/\[\d+\]$/, '')));
    if (fields.size === 1 || accused.every((link) => has(link, 'half', 'opposite'))) {
      for (const link of accused) {
        const isConfirmed = link.agreements.some(({ move }) => rulings.confirmed.has(move));
        rulings.add(
          link,
          isBackwards(link) ? 'wrong-direction' : 'wrong-number',
          isConfirmed ? 'conflict' : 'wrong-figure',
        );
      }
    }
    if (rulings.placed.has(claim) || figure.tentative) continue;
    const likely = reading.links.filter(
      (link) => (link.agreements.length === 0 || isOpen(link)) && isLikely(link, reading),
    );
    for (const link of closest(likely)) rulings.add(link, 'unclear', link.fit.hits >= 0.5 ? 'unplaced-figure' : 'hint');
  }
}

function isLikely(link: Link, reading: Reading): boolean {
  const { who, fit, claim, subject } = link;
  if (isAboutAnother(link, reading)) return false;
  if (!isAboutEntity(link))
    return (
      has(link, 'exact') ||
      (has(link, 'agrees') && fit.hits >= 0.5) ||
      (who.is === 'unknown' && fit.direct && fit.leftover === 0)
    );
  const isUnknownStat =
    who.is === 'named' && subject.moves.length > 0 && !fit.otherStat && reading.described().length === 0;
  return (
    (fit.hits >= 0.5 && (who.is !== 'akin' || fit.leftover === 0)) ||
    (isUnknownStat && claim.figure?.level === undefined)
  );
}

/** One source is right and another is stale. An earlier commit or release is only superseded. */
function contradictsOther(link: Link, rulings: Rulings): boolean {
  const { claim, who, fit } = link;
  // A line that names the entity outranks one that only happens to have the right figures.
  const isNearer = link.agreements.some(({ move, agreement }) => {
    const right = rulings.confirmed.get(move)?.link;
    return (
      agreement === 'half' &&
      right &&
      right.who.is !== 'named' &&
      who.score > right.who.score + 0.1 &&
      fit.hits >= right.fit.hits - 0.1 &&
      fit.direct
    );
  });
  // A figure for the field by name outranks a lone one that fits it by chance.
  const isPlainer = link.agreements.some(({ move }) => {
    const right = rulings.confirmed.get(move)?.link;
    return (
      right &&
      !has(right, 'exact') &&
      (!right.fit.direct || right.fit.strayStats > 0) &&
      fit.direct &&
      fit.leftover === 0 &&
      fit.hits > right.fit.hits
    );
  });
  if (isNearer || isPlainer) return true;
  if (
    who.is !== 'named' ||
    !fit.whole ||
    fit.leftover > 0 ||
    claim.figure?.level !== undefined ||
    claim.statement.source.kind === 'commit'
  )
    return false;
  return link.agreements.some(({ move, agreement }) => {
    const right = rulings.confirmed.get(move);
    return agreement === 'half' && right !== undefined && (right.source !== claim.statement.source || claim.line === 0);
  });
}

function isBackwards(link: Link): boolean {
  const { claim, subject, fit } = link;
  const { figure } = claim;
  if (has(link, 'opposite')) return true;
  const [{ before = 0, after = 0 } = {}] = subject.moves;
  if (subject.moves.length > 1 || before < 0 || after < 0 || fit.inverse) return false;
  const real = Math.sign(after - before);
  if (figure?.kind === 'pair')
    return Math.sign(figure.to.value - figure.from.value) === -real && directionOf(claim, subject, fit) !== 'agrees';
  if (figure?.kind === 'step' && figure.by.signed) return Math.sign(figure.by.value) === -real;
  if (figure?.kind === 'factor' && !claim.direction) return Math.sign(figure.by.value - 1) === -real;
  return directionOf(claim, subject, fit) === 'contrary';
}
