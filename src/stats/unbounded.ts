import { boundary, deviationOf, meanOf, missOf, type Sample } from './sample.ts';

/** Fewer runs than this can miss a jackpot altogether, and then both the mean and its error are wrong. */
export const ripeRuns = 400;

const effects = [4, 2, 1, 0.5, 0.25, 0.125, 0.0625, 0.03125];

/**
 * The evidence that a mean lies above a value that its estimate exceeds by `t` standard errors: Robbins's mixture
 * of normal likelihood ratios. Wallace's approximation first turns t into a normal score, since the error is itself
 * estimated. It is valid under early stopping only as far as the estimate is normal.
 */
function evidenceFor(t: number, units: number): number {
  if (!(t > 0)) return 0;
  if (t === Infinity) return Infinity;
  const z = Math.sqrt((units - 1.5) * Math.log1p((t * t) / (units - 1)));
  return meanOf(effects.map((effect) => Math.exp(effect * z * Math.sqrt(units) - (units * effect * effect) / 2)));
}

export interface Estimated {
  estimate: number;
  /** The estimate's standard error. */
  error: number;
  /** The independent runs or rounds behind the error. */
  units: number;
  count: number;
  ripe: boolean;
}

export function normalSample({ estimate, error, units, count, ripe }: Estimated): Sample {
  const spread = error * Math.sqrt(count);
  const shows = (lead: number, evidence: number): boolean => units > 1 && evidenceFor(lead / error, units) >= evidence;
  return {
    count,
    estimate,
    exact: false,
    ripe,
    against(edge, value) {
      const miss = missOf(estimate, edge, value);
      return {
        miss,
        spread,
        isOutside: (evidence) => shows(miss, evidence),
        isInside: (slack, evidence) => (error === 0 && units > 1 ? miss <= 0 : shows(slack - miss, evidence)),
        tolerance: value === 0 ? 0.1 * spread : 0.05 * Math.abs(value),
      };
    },
    interval(evidence) {
      const isRuledOut = (logT: number): boolean => evidenceFor(Math.exp(logT), units) >= evidence;
      if (units < 2 || !isRuledOut(10)) return undefined;
      const reach = error * Math.exp(boundary(0, 10, isRuledOut));
      return [estimate - reach, estimate + reach];
    },
  };
}

/** The mean of values with no known range. */
export function unboundedSample(values: readonly number[]): Sample {
  const count = values.length;
  const estimate = meanOf(values);
  const error = deviationOf(values, estimate) / Math.sqrt(count);
  return normalSample({ estimate, error, units: count, count, ripe: count >= ripeRuns });
}

/** A figure that comes with no runs to test, such as a script's summary. */
export function pointSample(estimate: number, count: number): Sample {
  return normalSample({ estimate, error: 0, units: 1, count, ripe: false });
}
