import type { Tolerances } from '../settings.ts';
import type { Claim } from '../text/claims.ts';
import { type Agreement, isPercent } from './amounts.ts';
import { addTo } from './catalog.ts';
import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { type Rulings, closest, isAboutEntity, topBy } from './rulings.ts';
import type { Move } from './subject.ts';
import { isCalledByTitle } from './who.ts';

function has(link: Link, ...kinds: Agreement[]): boolean {
  return link.agreements.some(({ agreement }) => kinds.includes(agreement));
}

/** Whether the claim's words plainly describe some other value than the link's. */
export function isAboutAnother(link: Link, reading: Reading): boolean {
  const { subject, who, fit, claim } = link;
  // The notes call this entity by its own name elsewhere, so a claim under another name is not about it.
  const isStranger = who.is === 'other' || (who.is === 'unknown' && fit.leftover > fit.strayStats);
  if (isStranger && !claim.blanket && reading.spokenOf.has(subject.thing)) return true;
  if (who.is === 'named' && fit.whole && fit.leftover === 0 && fit.hits >= 0.85) return false;
  const rival = reading.described().find((each) => each.fit.direct && each.fit.leftover === 0);
  if (!rival || rival.cell.address === subject.change.address) return false;
  if (who.is === 'named' || who.is === 'used' || claim.blanket) return rival.fit.score > fit.score + 0.3;
  return rival.fit.whole && rival.fit.score >= fit.score - 0.3;
}

function confirms(link: Link, reading: Reading): boolean {
  const { claim, who, fit, subject } = link;
  const { figure } = claim;
  if (figure?.kind === 'pair' && has(link, 'exact') && !figure.tentative) {
    // Two exact numbers stand whatever the wording, unless the words point straight at another value.
    if (!isAboutAnother(link, reading) || (who.is === 'named' && figure.level !== undefined)) {
      const isTelling = [figure.from, figure.to].some(({ value }) => Math.abs(value) >= 10 || !Number.isInteger(value));
      return (
        isAboutEntity(link) ||
        fit.hits >= 0.4 ||
        (isTelling && who.is === 'unknown' && !(fit.strayStats > 0 && subject.field.stat))
      );
    }
    const rival = reading.described()[0];
    if (!rival || (!isAboutEntity(link) && reading.spokenOf.has(subject.thing))) return false;
    const holdsFigure = rival?.cell.value === figure.from.value || rival?.cell.value === figure.to.value;
    if (
      holdsFigure ||
      reading.links
        .slice(0, 50)
        .some((other) => other.subject.change.address === rival?.cell.address && has(other, 'half'))
    )
      return false;
    if (who.is === 'named' || who.is === 'used') return fit.hits > 0 || !subject.field.stat;
    // Players may call one entity by what is another's inner id.
    return fit.direct && who.is === 'other' && !reading.named.some((thing) => isCalledByTitle(claim, thing));
  }
  if (!has(link, 'exact', 'agrees') || isAboutAnother(link, reading)) return false;
  if (!isAboutEntity(link))
    return (
      who.is === 'unknown' &&
      fit.hits >= (claim.blanket || figure?.kind === 'pair' ? 0.5 : 0.85) &&
      !(figure?.tentative && fit.leftover > 0)
    );
  if (fit.hits >= 0.4) return true;
  if (figure?.tentative) {
    const isTelling = figure.kind === 'value' && figure.to.value >= 10;
    return (
      who.score > 0.6 && (has(link, 'exact') || (claim.manner !== undefined && (isTelling || !subject.field.stat)))
    );
  }
  return fit.leftover === 0 || (who.is !== 'akin' && !(fit.strayStats > 0 && subject.field.stat));
}

/** The field that the claim names has one of its two numbers, so another that has both is a coincidence. */
function isOutdone({ subject, fit }: Link, reading: Reading): boolean {
  const isNamedInstead = (other: Link): boolean =>
    other.subject.thing === subject.thing && other.fit.direct && other.fit.whole && has(other, 'half');
  return !fit.direct && reading.claim.figure?.level === undefined && reading.links.slice(0, 50).some(isNamedInstead);
}

/** Finds the changes that each figure is true of. */
export function confirmFigures(readings: readonly Reading[], rulings: Rulings, tolerances: Tolerances): void {
  for (const reading of readings) {
    const possible = reading.links.filter((link) => confirms(link, reading) && !isOutdone(link, reading));
    const isBest = (link: Link): boolean => has(link, 'exact') && isAboutEntity(link) && link.fit.hits >= 0.4;
    const agreeing = possible.some(isBest) ? possible.filter((link) => has(link, 'exact')) : possible;
    // A list of levels that matches is no coincidence, so a mirrored field shares it.
    const slack = reading.claim.figure?.level === undefined ? 0.3 : Infinity;
    for (const link of closest(agreeing, slack)) {
      for (const { move, agreement } of link.agreements)
        if (agreement === 'exact' || agreement === 'agrees') rulings.confirm(move, link);
      const { claim, subject, fit } = link;
      const isContrary = claim.direction?.of === 'amount' ? subject.field.stat?.better && !fit.inverse : subject.better;
      if (!claim.aside && isContrary && fit.direct && directionOf(claim, subject, fit) === 'contrary')
        rulings.add(link, 'wrong-direction', 'wrong-figure');
      else if (hasWrongStep(link, tolerances)) rulings.add(link, 'wrong-number', 'wrong-figure');
      else rulings.add(link, 'ok', 'figure');
    }
  }
  confirmChains(readings, rulings);
}

/** The "(+20%)" after "12 → 18". */
function hasWrongStep({ claim: { figure }, fit }: Link, tolerances: Tolerances): boolean {
  if (figure?.kind !== 'pair' || !figure.step || fit.inverse) return false;
  const { from, to, step } = figure;
  const isDifference =
    Math.abs(Math.abs(to.value - from.value) - Math.abs(step.value)) < Math.max(step.precision, to.precision) * 0.99;
  if (step.unit !== '%') return !isDifference && step.unit === to.unit;
  return (
    !(isDifference && to.unit === '%') &&
    from.value !== 0 &&
    !isPercent(step, from.value, to.value, tolerances) &&
    !isPercent(step, to.value, from.value, tolerances)
  );
}

/** Across releases or commits, "10 → 12" and "12 → 15" together are true of 10 → 15. */
function confirmChains(readings: readonly Reading[], rulings: Rulings): void {
  const steps = new Map<Move, Link[]>();
  for (const { claim, links } of readings) {
    if (claim.figure?.kind !== 'pair' || rulings.placed.has(claim) || links.length > 200) continue;
    for (const link of closest(links.filter((each) => each.fit.direct && each.who.is !== 'other'))) {
      for (const { move } of link.agreements) addTo(steps, move, link);
    }
  }
  for (const [move, links] of steps) {
    const chain: Link[] = [];
    let reached = move.before;
    while (reached !== move.after && chain.length < 50) {
      const next = links.find(
        (link) => pairOf(link)?.from === reached && !chain.some((each) => isSameRelease(each.claim, link.claim)),
      );
      if (!next) break;
      chain.push(next);
      reached = pairOf(next)?.to;
    }
    if (reached !== move.after) continue;
    for (const link of chain.reverse()) {
      rulings.confirm(move, link);
      rulings.add(link, 'ok', 'figure');
    }
  }
}

function pairOf({ claim: { figure } }: Link): { from: number; to: number } | undefined {
  return figure?.kind === 'pair' ? { from: figure.from.value, to: figure.to.value } : undefined;
}

function isSameRelease({ statement: one }: Claim, { statement: other }: Claim): boolean {
  return one.source === other.source && one.release === other.release;
}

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
      ? fit.direct || fit.leftover === 0 || (fit.strayStats === 0 && who.is === 'named')
      : fit.direct && fit.strayStats === 0;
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
  return (
    isPlain &&
    who.is !== 'other' &&
    (fit.whole || who.is === 'named') &&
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
    who.is === 'named' &&
    subject.moves.length > 0 &&
    !(fit.strayStats > 0 && subject.field.stat) &&
    reading.described().length === 0;
  return (
    (fit.hits >= 0.5 && (who.is !== 'akin' || fit.leftover === 0)) ||
    (isUnknownStat && claim.figure?.level === undefined)
  );
}

/** One source is right and another is stale. An earlier commit or release is only superseded. */
function contradictsOther(link: Link, rulings: Rulings): boolean {
  const { claim, who, fit } = link;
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
