import { rateSample } from './bounded.ts';
import type { Interval, Sample } from './sample.ts';

/** The first index below `length` at which `test` turns true, or `length`. */
function firstIndex(length: number, test: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * The least value that a share `rank` of the runs do not exceed. "p90 is at most 40" says that 90% of runs are at
 * most 40, so each edge is an exact test of a rate, and misses and tolerances are shares of the runs.
 */
export function percentileSample(values: readonly number[], rank: number): Sample {
  const sorted = Float64Array.from(values).sort();
  const count = sorted.length;
  const estimate = sorted[Math.max(0, Math.ceil(rank * count - 1e-9) - 1)] ?? NaN;
  const interval = (evidence: number): Interval | undefined => {
    const low = firstIndex(count, (hits) => !rateSample(hits, count).against('min', rank).isOutside(evidence));
    const high = firstIndex(count + 1, (hits) => rateSample(hits, count).against('max', rank).isOutside(evidence));
    const [from, to] = [sorted[low - 1], sorted[high - 1]];
    return from === undefined || to === undefined ? undefined : [from, to];
  };
  return {
    count,
    estimate,
    exact: true,
    ripe: count > 0,
    interval,
    against(edge, value) {
      const under = firstIndex(count, (index) => (edge === 'max' ? sorted[index]! > value : sorted[index]! >= value));
      const margin = rateSample(under, count).against(edge === 'max' ? 'min' : 'max', rank);
      // A band is not passed on so few runs that the percentile has no interval to show.
      const isInside = (slack: number, evidence: number): boolean =>
        margin.isInside(slack, evidence) && interval(evidence) !== undefined;
      const isPast = edge === 'max' ? estimate > value : estimate < value;
      return { ...margin, isInside, miss: isPast ? Math.max(margin.miss, Number.MIN_VALUE) : margin.miss };
    },
  };
}
