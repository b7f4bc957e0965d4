import type { Mistake } from './loaded.ts';
import { parseMetricKey } from './metric.ts';
import type { BandConfig } from './sections/bands.ts';
import { amountOf } from './sections/common.ts';
import type { StatedBand } from './targets.ts';

type Slip = [key: string, message: string, fix: string];

/** What the schema cannot see in a band: edges that contradict each other or the metric. */
export function bandMistakes({ id, path, band }: StatedBand): Mistake[] {
  const key = path.at(-2) === 'bands' ? parseMetricKey(String(path.at(-1))) : undefined;
  const isRate = key ? key.outcome !== undefined : path[0] === 'arena';
  const slips = [...edgeSlips(band, path[0] === 'comparisons'), ...(isRate ? rateSlips(band) : [])];
  if (band.judge === 'estimate' && band.runs === undefined) {
    slips.push([
      'judge',
      'is in fixed mode but does not say how many runs to play',
      'Add "runs", such as "runs: 100".',
    ]);
  }
  if (key?.percentile !== undefined && (key.percentile <= 0 || key.percentile >= 1)) {
    const fix = 'For "never above 40", return a boolean from the harness and give it "max: 0%".';
    slips.push(['', 'needs a percentile above 0 and below 100', fix]);
  }
  if (key?.percentile !== undefined && (amountOf(band.tolerance) ?? 0) >= 1) {
    const what = `is a percentile, whose tolerance is a share of the runs, so it cannot be ${band.tolerance}`;
    slips.push(['tolerance', what, 'Write a percentage, such as 2%.']);
  }
  if ((key?.percentile !== undefined || id === 'arena/nashGap') && (band.maxDrop ?? band.maxRise) !== undefined) {
    slips.push(['', 'cannot take maxDrop or maxRise, which pair single runs', 'Give it min or max.']);
  }
  return slips.map(([at, message, fix]) => ({ path: [...path, at], message: `${id} ${message}.`, fix }));
}

function* edgeSlips(band: BandConfig, isComparison: boolean): Generator<Slip> {
  const [min = -Infinity, max = Infinity] = [amountOf(band.min), amountOf(band.max)];
  if ((band.min ?? band.max ?? band.maxDrop ?? band.maxRise) === undefined) {
    yield ['', 'has no edge', `Give it ${isComparison ? 'maxRatio' : 'min, max, maxDrop or maxRise'}.`];
  }
  if (min > max) yield ['min', `has its min, ${band.min}, above its max, ${band.max}`, 'Swap them.'];
  for (const key of ['maxDrop', 'maxRise', 'tolerance'] as const) {
    if ((amountOf(band[key]) ?? 0) < 0) yield [key, `has a negative ${key}`, 'Write it as a size, with no sign.'];
  }
  const upTo = amountOf(band.accept?.upTo);
  if (upTo !== undefined && upTo >= min && upTo <= max) {
    yield ['accept', `accepts up to ${band.accept?.upTo}, which is inside the band`, 'Put it past min or max.'];
  }
  if (!band.range) return;
  const [low, high] = band.range;
  if (low >= high) yield ['range', 'has an empty range', 'Write it as [least, greatest].'];
  else if (min > high || max < low) yield ['range', 'lies outside its own range', 'Correct the edges or the range.'];
}

/** Edges that cannot be shares. A boolean metric shows itself only when played, so the judge asks this too. */
export function rateSlips(band: BandConfig): Slip[] {
  const { min, max, maxDrop, maxRise, tolerance } = band;
  return Object.entries({ min, max, maxDrop, maxRise, tolerance, accept: band.accept?.upTo }).flatMap<Slip>(
    ([key, value]) => {
      const share = amountOf(value) ?? 0;
      if (share >= 0 && share <= 1) return [];
      const isBare = typeof value === 'number' && share > 1 && share <= 100;
      const fix = isBare ? `Did you mean "${value}%"?` : 'Write a share from 0% to 100%.';
      return [[key, `is a rate, so its ${key} cannot be ${value}`, fix]];
    },
  );
}

/** A gap between shares that is written as a bare 5 could never be passed, or never be met. */
export function gapSlips({ min, max, tolerance, accept }: BandConfig): Slip[] {
  const stated = [max ?? min, tolerance, accept?.upTo];
  const bare = stated.find((value) => typeof value === 'number' && Math.abs(value) > 1);
  return bare === undefined ? [] : [['', `compares shares, so it cannot take ${bare}`, `Did you mean "${bare}%"?`]];
}
