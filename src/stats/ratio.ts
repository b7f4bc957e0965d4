import type { Interval, Sample } from './sample.ts';

/** Stands for the ratio to a mean of zero, since a report cannot hold infinity. */
const highestRatio = 1000;

const over = (best: number, worst: number): number =>
  best <= 0 ? 1 : Math.min(highestRatio, best / Math.max(0, worst));

/**
 * The best of several means over the worst. To show that it is large, any pair may serve, so the evidence is shared
 * out among all their bounds. To show that it is small, only the true best and worst must be within theirs.
 */
export function ratioSample(samples: readonly Sample[]): Sample {
  const bounds = (evidence: number, end: 0 | 1): number[] =>
    samples.map((sample) => sample.interval(evidence)?.[end] ?? (end === 0 ? -Infinity : Infinity));
  const atLeast = (evidence: number): number => {
    const each = evidence * 2 * samples.length;
    return Math.max(1, over(Math.max(...bounds(each, 0)), Math.min(...bounds(each, 1))));
  };
  const atMost = (evidence: number): number =>
    over(Math.max(...bounds(2 * evidence, 1)), Math.min(...bounds(2 * evidence, 0)));
  const estimates = samples.map((sample) => sample.estimate);
  const count = Math.min(...samples.map((sample) => sample.count));
  const worst = Math.min(...estimates);
  const estimate = over(Math.max(...estimates), worst);
  const spread = Math.max(...samples.map((sample) => sample.against('max', 0).spread));
  return {
    count,
    estimate,
    exact: samples.every((sample) => sample.exact),
    ripe: samples.every((sample) => sample.ripe),
    against: (_, value) => ({
      miss: estimate - value,
      spread: worst > 0 ? (2 * estimate * spread) / worst : spread,
      isOutside: (evidence) => atLeast(evidence) > value,
      isInside: (slack, evidence) => atMost(evidence) < value + slack,
      tolerance: 0.1 * value,
    }),
    interval: (evidence): Interval | undefined => (count > 1 ? [atLeast(evidence), atMost(evidence)] : undefined),
  };
}
