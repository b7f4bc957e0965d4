import type { Tolerances } from '../settings.ts';
import type { Claim } from '../text/claims.ts';
import { isPercent } from './amounts.ts';
import { addTo } from './catalog.ts';
import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { closest, has, isAboutAnother, isAboutEntity } from './ranking.ts';
import type { Rulings } from './rulings.ts';
import type { Move } from './subject.ts';
import { isCalledByTitle, isKin } from './who.ts';

function confirms(link: Link, reading: Reading): boolean {
  const { claim, who, fit, subject } = link;
  const { figure } = claim;
  if (figure?.kind === 'pair' && has(link, 'exact') && !figure.tentative) {
    // Two exact numbers stand whatever the wording, unless the words point straight at another value.
    if (!isAboutAnother(link, reading) || (who.is === 'named' && figure.level !== undefined)) {
      const isTelling = [figure.from, figure.to].some(({ value }) => Math.abs(value) >= 10 || !Number.isInteger(value));
      return isAboutEntity(link) || fit.hits >= 0.4 || (isTelling && who.is === 'unknown' && !fit.otherStat);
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
  if (!has(link, 'exact', 'agrees') || (claim.aside && !fit.direct) || isAboutAnother(link, reading)) return false;
  if (!isAboutEntity(link))
    return (
      who.is === 'unknown' &&
      fit.hits >= (claim.blanket || figure?.kind === 'pair' ? 0.5 : 0.85) &&
      !(figure?.tentative && fit.leftover > 0 && !claim.blanket)
    );
  if (fit.hits >= 0.4) return true;
  if (figure?.tentative) {
    const isTelling = figure.kind === 'value' && figure.to.value >= 10;
    return (
      who.score > 0.6 && (has(link, 'exact') || (claim.manner !== undefined && (isTelling || !subject.field.stat)))
    );
  }
  return fit.leftover === 0 || (who.is !== 'akin' && !fit.otherStat);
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
    const winners = closest(agreeing, slack);
    for (const link of [
      ...winners,
      ...mirrorsOf(winners, agreeing),
      ...classmatesOf(agreeing, reading),
      ...tooltipTwins(winners, reading),
    ]) {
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

/**
 * The copies of a confirmed change: the same number in the entity's text, or the same field of its variants, such as
 * `Cannon` and `CannonUpgraded`. A note that names one variant exactly does not confirm the others.
 */
function mirrorsOf(winners: readonly Link[], agreeing: readonly Link[]): Link[] {
  if (winners.length > 20) return [];
  return agreeing.filter((link) => {
    const { thing, inText, change } = link.subject;
    if (winners.includes(link)) return false;
    if (inText && has(link, 'exact') && winners.some(({ subject }) => subject.thing === thing)) return true;
    const twin = winners.find(({ subject }) => subject.change.field === change.field && isKin(subject.thing, thing));

    return twin !== undefined && twin.who.is !== 'named';
  });
}

/** "Torpedo range 3 → 5" names a class, so it is true of each member that has both numbers and explains every word. */
function classmatesOf(agreeing: readonly Link[], { named }: Reading): Link[] {
  if (named.length > 0) return [];
  return agreeing.filter(
    (link) => link.who.is === 'akin' && has(link, 'exact') && link.fit.direct && link.fit.leftover === 0,
  );
}

/** A number and the text that quotes it are often filed under different entities, and one note serves both. */
function tooltipTwins(winners: readonly Link[], { links }: Reading): Link[] {
  const [first] = winners;
  if (!first || winners.length > 20 || !has(first, 'exact')) return [];
  const { inText } = first.subject;
  if (winners.some(({ subject }) => subject.inText !== inText)) return [];
  return links.filter(
    (link) =>
      link.subject.inText !== inText &&
      has(link, 'exact', 'agrees') &&
      (link.fit.hits >= 0.5 ? isAboutEntity(link) || inText : link.who.is === 'named' && link.fit.leftover === 0),
  );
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
