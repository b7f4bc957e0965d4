// Decides whether a change is to blame for an estimate that is past a limit. Take a floor of 40%:
//
//   base  head  seeds that differ      outcome
//   50%   20%   any                    newly outside: an exact test puts the head outside, and not the base
//   30%   22%   mostly won → lost      moved: the change made a miss worse
//   30%   29%   half go each way       inherited: the dice were only reshuffled
import { UnfitTree } from '../harness/unfit-tree.ts';
import { normalQuantile } from '../stats/normal.ts';
import { missOf, type Sample } from '../stats/sample.ts';
import { leansLessThan, leansOutward } from '../stats/signs.ts';
import type { Reading } from './band.ts';
import type { BaseOfBand } from './base.ts';
import { isInside, isOnChange, isOutside, type Limit, passEvidence } from './limits.ts';

/** Head and base are compared on at least this many seeds before a miss is called inherited. */
export const blameRuns = 200;
/** A miss is inherited early only once it is ruled out that this share of the runs got worse. */
const unnoticedShare = 0.05;
/** In tolerances. A base this far outside excuses a change, even if luck once let it pass. */
const farOutside = 1.5;

export interface Comparing {
  base: BaseOfBand;
  /** Whether the base has this very band. Only then can it excuse a miss. */
  canExcuse: boolean;
  failEvidence: number;
  isSeeded: boolean;
  runs: number;
  /** The run counts of every look so far. */
  looks: readonly number[];
  isLast: boolean;
  /** The band's edges, against another sample. */
  limitsFor: (sample: Sample) => Limit[];
  readHead: (runs: number) => Promise<Reading>;
}

/**
 * `moved` and `outside` fail the change. `doubtful` is exit 2: too likely a break to pass, and too unsure to fail.
 * `unblamed` is outside for sure, with a base that could not show whether it is new.
 */
export type Blame = 'moved' | 'outside' | 'inherited' | 'doubtful' | 'unblamed';

/** The evidence that each of the two ways to fail needs, since they share the edge's part of the false alarms. */
export const blameEvidence = (failEvidence: number): number => 2 * failEvidence;

/** For a limit whose estimate is past it. Nothing means that more runs are needed or, at the last look, a warning. */
export async function blame(limit: Limit, comparing: Comparing): Promise<Blame | undefined> {
  const { base, failEvidence, runs, isLast } = comparing;
  const { sample, margin, tolerance } = limit;
  if (isOnChange(limit) && isOutside(limit, failEvidence)) return 'outside';
  if (!isLast && !margin.isOutside(failEvidence)) return undefined;

  const before = (await base.read(runs))?.sample;
  const evidence = blameEvidence(failEvidence);
  const isClearlyOut = margin.isOutside(evidence);
  const isWorse = before !== undefined && (isOnChange(limit) || isFurtherOut(limit, before));
  const signs = await base.signs(runs, limit);
  // An estimate alone is not enough: a move that stays inside the band would fail whenever chance put it outside.
  const isOut = isClearlyOut || (isLast && (margin.miss > tolerance || margin.isOutside(passEvidence)));
  // A maxDrop that has an exact test needs no other.
  const isOpen = !(isOnChange(limit) && sample.exact);
  if (isOpen && isWorse && isOut && signs && leansOutward(signs, evidence)) return 'moved';

  if (!before || (!comparing.canExcuse && !isOnChange(limit))) {
    if (!isOutside(limit, before ? evidence : failEvidence))
      return isLast && margin.miss > tolerance ? 'doubtful' : undefined;
    return comparing.canExcuse && base.fault instanceof UnfitTree ? 'unblamed' : 'outside';
  }

  const theirs = isOnChange(limit) ? undefined : limitLike(limit, before, comparing);
  const areBothOut = isClearlyOut && theirs?.margin.isOutside(evidence) === true;
  if (!isLast) {
    // Both may be outside, and one be shown so sooner by chance. So only a base that holds ends it early.
    if (isClearlyOut && sample.exact && theirs && isInside(theirs, false)) return 'outside';
    const isSettled = areBothOut && sample.ripe && runs >= blameRuns && !isWorse;
    if (!isSettled || !signs || !leansLessThan(signs, unnoticedShare, passEvidence)) return undefined;
  }
  if (sample.exact && theirs && (await isNewlyOutside(limit, theirs, comparing))) return 'outside';

  // One look at the end needs far less evidence than many looks do, for the same rate of false alarms.
  const doubt = failEvidence / passEvidence;
  const isLikelyNew =
    (signs && leansOutward(signs, doubt)) ||
    (theirs && isSuspect(limit, theirs, failEvidence)) ||
    (await base.change(runs))?.against(limit.side, 0).isOutside(doubt);
  const excess = margin.miss - (areBothOut ? theirs.margin.miss : 0);
  if (isWorse && excess > tolerance && isLikelyNew) return 'doubtful';
  return areBothOut ? 'inherited' : undefined;
}

/** In fixed mode the estimate decides, unless the base is outside too and the two differ only as new dice would. */
export async function blameFixed(limit: Limit, comparing: Comparing): Promise<Blame> {
  const { base, canExcuse, runs } = comparing;
  if (isOnChange(limit) || !canExcuse) return 'outside';
  const before = (await base.read(runs))?.sample;
  if (!before) return base.fault instanceof UnfitTree ? 'unblamed' : 'outside';
  if (!(before.against(limit.side, limit.value).miss > 0)) return 'outside';
  if (!isFurtherOut(limit, before)) return 'inherited';
  const signs = await base.signs(runs, limit);
  if (signs) return signs.inward === 0 || leansOutward(signs, passEvidence) ? 'moved' : 'inherited';
  // Two summaries with no seed always differ. A share's noise is known, and any other figure gets its usual tolerance.
  const { estimate, count } = limit.sample;
  const noise = 4 * Math.sqrt((estimate * (1 - estimate)) / count) || limit.tolerance;
  return comparing.isSeeded || Math.abs(estimate - before.estimate) > noise ? 'moved' : 'inherited';
}

/**
 * Whether the head is further out than chance explains, from a base that is in its band or nearly so. The test is
 * ten times as ready as the one that fails, since few runs would otherwise let a gross break pass.
 */
function isSuspect({ margin, sample }: Limit, base: Limit, failEvidence: number): boolean {
  const error = Math.max(margin.spread, base.margin.spread) / Math.sqrt(sample.count);
  const errors = normalQuantile(1 - Math.min(1 / passEvidence, 10 / failEvidence));
  return base.margin.miss <= base.tolerance && margin.miss - Math.max(0, base.margin.miss) > errors * error;
}

function limitLike({ side }: Limit, sample: Sample, comparing: Comparing): Limit | undefined {
  return comparing.limitsFor(sample).find((each) => each.side === side);
}

/** A percentile's miss is the share of runs past the edge, which stays the same however far past it they move. */
function isFurtherOut({ side, value, margin, sample }: Limit, base: Sample): boolean {
  return !(margin.miss <= base.against(side, value).miss + 1e-12 && missOf(sample.estimate, side, base.estimate) <= 0);
}

/**
 * Whether the test ever put the head outside, and did not put the base there first. A base that is a little outside
 * may have passed on its first few runs. If that excused the next change, a band could creep out and never fail.
 */
async function isNewlyOutside(limit: Limit, theirs: Limit, comparing: Comparing): Promise<boolean> {
  const evidence = blameEvidence(comparing.failEvidence);
  const firstAnswer = async (read: (runs: number) => Promise<Reading | undefined>): Promise<string | undefined> => {
    for (const runs of comparing.looks) {
      const reading = await read(runs);
      const limits = reading ? comparing.limitsFor(reading.sample) : [];
      if (limits.some((each) => each.side === limit.side && isOutside(each, evidence))) return 'outside';
      if (limits.every((each) => isInside(each, false))) return 'holds';
    }
    return undefined;
  };
  if (theirs.margin.miss > farOutside * theirs.tolerance && isOutside(theirs, evidence)) return false;
  if (!isOutside(limit, evidence) && (await firstAnswer(comparing.readHead)) !== 'outside') return false;
  return (await firstAnswer((runs) => comparing.base.read(runs))) !== 'outside';
}
