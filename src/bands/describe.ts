import { amountOf } from '../config/sections/common.ts';
import { counted, percent, rounded } from '../shared/figures.ts';
import type { Interval, Sample } from '../stats/sample.ts';
import { levelLimits, type Limit, passEvidence } from './limits.ts';
import { isInPercent } from './planning.ts';
import type { BandResult, Figure } from './result.ts';
import type { Settled } from './settle.ts';

/** Each end of an interval errs at most one time in `passEvidence`. */
export const confidence = 1 - 2 / passEvidence;

export function figureOf(sample: Sample, evidence = passEvidence): Figure {
  const interval = sample.count > 1 ? sample.interval(evidence) : undefined;
  return { estimate: sample.estimate, ...(interval && { interval }), runs: sample.count };
}

/** A figure in a sentence. */
export function written(value: number, isShare: boolean): string {
  return isShare ? percent(value) : rounded(Number(value.toPrecision(4)));
}

export interface Circumstances {
  failEvidence: number;
  isUnchanged: boolean;
  /** The base played other params than it was written for, so its figure is no fair comparison. */
  fixtureChanged: boolean;
}

export function describe(settled: Settled, circumstances: Circumstances): BandResult {
  const { band, head, base, change, status, limit, limits, needed = NaN } = settled;
  const { target } = band;
  const share = head.isShare || (head.kind !== 'nashGap' && isInPercent(target));
  const isFixed = target.judge === 'estimate';
  const figure = (sample: Sample): Figure => figureBeside(settled, sample, circumstances.failEvidence);
  const isShown = (sample: Sample | undefined): sample is Sample =>
    sample !== undefined && !Number.isNaN(sample.estimate) && !circumstances.fixtureChanged;
  const tolerances = limits.map(({ tolerance }) => tolerance).filter(Number.isFinite);
  const { estimate, ...rest } = figure(head.sample);
  return {
    id: band.id,
    title: band.title,
    status,
    kind: head.kind,
    share,
    min: amountOf(target.min),
    max: amountOf(target.max),
    maxDrop: amountOf(target.maxDrop),
    maxRise: amountOf(target.maxRise),
    tolerance: isFixed || tolerances.length === 0 ? undefined : Number(Math.max(...tolerances).toPrecision(8)),
    estimate: Number.isNaN(estimate) ? null : estimate,
    ...rest,
    base: isShown(base?.sample) ? figureOf(base.sample) : undefined,
    change: change && (isShown(change) || limit?.sample === change) && change.count > 0 ? figure(change) : undefined,
    edge: limit?.edge,
    accept: target.accept && { upTo: amountOf(target.accept.upTo), why: target.accept.why },
    judge: isFixed ? 'estimate' : 'sequential',
    approximate:
      (!isFixed && [head.sample, ...limits.map(({ sample }) => sample)].some(({ exact }) => !exact)) || undefined,
    runsToSettle:
      status === 'undecided' && limit && needed < 1e6 ? roundedUp(Math.max(needed, 1.3 * settled.runs)) : undefined,
    ...remarksOn(settled, circumstances, share),
    ...band.place,
    causes: [],
  };
}

/** The interval is made with the evidence that the status rests on, so that the two cannot disagree. */
function figureBeside({ status, limits, limit, band }: Settled, sample: Sample, failEvidence: number): Figure {
  if (band.target.judge === 'estimate') return figureOf(sample);
  if (
    status === 'undecided' &&
    limits.some((each) => each.sample === sample && (each === limit || each.margin.miss > 0))
  ) {
    return sample.ripe ? figureOf(sample, failEvidence) : { estimate: sample.estimate, runs: sample.count };
  }
  const figure = figureOf(sample);
  // With no counterexample in a number of runs that was fixed beforehand, the plain binomial bound holds.
  const clean = limits.find((each) => each.sample === sample && each.cleanRuns && each.margin.miss <= 0);
  if (!clean || status !== 'holds') return figure;
  const { side, value, tolerance } = clean;
  const interval: Interval = side === 'max' ? [value, value + tolerance] : [value - tolerance, value];
  return { ...figure, interval };
}

function roundedUp(value: number): number {
  const unit = 10 ** (Math.floor(Math.log10(Math.abs(value) || 1)) - 1);
  return Number((Math.ceil(value / unit) * unit).toPrecision(6));
}

function remarksOn(settled: Settled, given: Circumstances, share: boolean): Pick<BandResult, 'remarks' | 'suggestion'> {
  const { band, head, base, change, status, limit, runs } = settled;
  const { target } = band;
  const remarks: string[] = [];
  if (given.fixtureChanged) remarks.push("Its params differ from the base's, so no change is shown.");
  if ((target.maxDrop ?? target.maxRise) !== undefined && !change) {
    remarks.push(`Without a base, its ${target.maxDrop === undefined ? 'maxRise' : 'maxDrop'} was not judged.`);
  }
  if (head.sample.count < runs) remarks.push(`${head.sample.count} of ${counted(runs, 'run')} count for it.`);
  if (status === 'holds' && target.accept) remarks.push('It is back in its band, so its "accept" can go.');
  if (target.judge === 'estimate' && runs > 1 && straddles(settled)) {
    remarks.push('Fixed mode: on other seeds the estimate could fall on the other side of the edge.');
  }
  const isOut = limit?.sample === head.sample && limit.margin.miss > 0 && status !== 'accepted';
  const baseIsOut = isOut && base && base.sample.against(limit.side, limit.value).miss > 0;
  if (baseIsOut && status === 'broken') {
    remarks.push(
      given.isUnchanged
        ? 'The base is outside too, but this change is further out.'
        : 'The base is outside too, but the band is new or changed.',
    );
  }
  const suggestion = baseIsOut ? acceptLine(limit, share) : undefined;
  return { remarks: remarks.length > 0 ? remarks : undefined, suggestion };
}

function straddles({ band, head }: Settled): boolean {
  const [low, high] = head.sample.interval(passEvidence) ?? [NaN, NaN];
  return levelLimits(band.target, head.sample).some(({ value }) => low < value && value < high);
}

/** Reaches to the far end of the interval, so that pasting it does settle the band. */
function acceptLine({ sample, side }: Limit, share: boolean): string {
  const far = figureOf(sample).interval?.[side === 'max' ? 1 : 0] ?? sample.estimate;
  const sign = side === 'max' ? 1 : -1;
  const upTo = share ? `${sign * Math.ceil(sign * far * 100 - 1e-4) + 0}%` : sign * roundedUp(sign * far);
  return `accept: { upTo: ${upTo}, why: "Say why this is acceptable for now" }`;
}
