import type { Band, Tree } from '../../bands/band.ts';
import { meterOf, readColumn } from '../../bands/column.ts';
import { figureOf } from '../../bands/describe.ts';
import { edgesOf, isOutside, levelLimits } from '../../bands/limits.ts';
import { metricGauge } from '../../bands/metric-gauge.ts';
import type { Figure } from '../../bands/result.ts';
import type { Scenario } from '../../bands/series.ts';
import { type MetricKey, parseMetricKey } from '../../config/metric.ts';
import type { Place } from '../../shared/fault.ts';
import { differenceSample } from '../../stats/paired.ts';
import type { Sample } from '../../stats/sample.ts';
import type { BandAtBest, Confirmation, Goal } from './result.ts';

export interface Confirming {
  tree: Tree;
  goal: Goal;
  place: Place;
  /** The scenario's own bands, by their keys. */
  bands: Map<string, Band>;
  failEvidence: number;
  runs: number;
}

const figureIfAny = (sample: Sample): Figure | undefined => (sample.count > 0 ? figureOf(sample) : undefined);

/** `a` minus `b` on paired seeds. No band's `range` is assumed, since an exploit is just what leaves it. */
export async function changeOf(
  { tree, goal, place }: Confirming,
  pair: [a: Scenario, b: Scenario],
  runs: number,
): Promise<Sample | undefined> {
  const key = parseMetricKey(goal.metric);
  if (key.percentile !== undefined) return undefined;
  const [a, b] = await Promise.all(pair.map((scenario) => readColumn(meterOf(scenario, key, place), tree.game, runs)));
  return differenceSample(a!.values, b!.values, a!.isRate && b!.isRate ? [0, 1] : undefined);
}

/**
 * Plays the climb's winner beside the start on seeds that had no part in choosing it. Its figure from the climb is
 * the best of many noisy ones, and so too high.
 */
export async function confirm(confirming: Confirming, start: Scenario, found?: Scenario): Promise<Confirmation> {
  const { tree, goal, place, runs } = confirming;
  const key = parseMetricKey(goal.metric);
  const read = (scenario: Scenario, metric: MetricKey, at: Place): ReturnType<Band['gauge']['read']> =>
    metricGauge(meterOf(scenario, metric, at)).read(tree, runs);
  for (const name of [goal.metric, ...confirming.bands.keys()]) {
    for (const scenario of [start, found]) scenario?.want(parseMetricKey(name).metric);
  }
  const [before, after] = await Promise.all([read(start, key, place), found && read(found, key, place)]);
  const own = { params: start.fixture.params, figure: figureIfAny(before.sample) };
  const result: Confirmation = {
    ...{ outcome: 'no-better', share: before.isShare || after?.isShare === true, start: own, best: own },
    ...{ approximate: !(after ?? before).sample.ripe, freshSeeds: runs, bands: [] },
  };
  if (!found || !after) return result;

  const winner = { params: found.fixture.params, figure: figureIfAny(after.sample) };
  const difference = await changeOf(confirming, [found, start], runs);
  const change = difference && figureIfAny(difference);
  const [first, second] = [winner.figure?.interval, own.figure?.interval];
  // Percentiles have no paired test, so their intervals must be apart.
  const [low = NaN, high = NaN] = difference
    ? (change?.interval ?? [])
    : first && second
      ? [first[0] - second[1], first[1] - second[0]]
      : [];
  // Where the start never counts, as with "moves, when won" for a player who never wins, any result beats it.
  const isBetter = own.figure ? (goal.direction === 'maximise' ? low > 0 : high < 0) : winner.figure !== undefined;
  if (!isBetter) return { ...result, unconfirmed: winner, change };

  const bands: BandAtBest[] = [];
  for (const [metric, band] of confirming.bands) {
    const edges = edgesOf(band.target);
    if (edges.min === undefined && edges.max === undefined) continue;
    const [was, now] = await Promise.all([start, found].map((each) => read(each, parseMetricKey(metric), band.place)));
    bands.push({
      ...{ id: band.id, metric, share: was!.isShare || now!.isShare, ...edges, ...band.place },
      status: statusOf(band, now!.sample, confirming),
      brokenAtStart: statusOf(band, was!.sample, confirming) === 'broken',
      start: figureIfAny(was!.sample),
      best: figureIfAny(now!.sample),
    });
  }
  return { ...result, outcome: 'better', best: winner, change, bands };
}

/** Broken on the evidence that would fail a check. An estimate that is outside on less is undecided. */
function statusOf({ target }: Band, sample: Sample, { failEvidence }: Confirming): BandAtBest['status'] {
  if (sample.count === 0) return 'undecided';
  const missed = levelLimits(target, sample).filter(({ margin }) => margin.miss > 0);
  if (missed.length === 0) return 'holds';
  return target.judge === 'estimate' || missed.some((limit) => isOutside(limit, failEvidence)) ? 'broken' : 'undecided';
}
