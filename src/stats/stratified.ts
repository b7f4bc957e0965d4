import { total } from '../shared/total.ts';
import { boundedSample, type Tally } from './bounded.ts';
import type { Interval, Sample } from './sample.ts';

/** Forecasts are rounded to this many steps, which keeps the distinct values of a round few. */
const steps = 8;

/** What the rounds so far have given. */
interface Past {
  sums: number[];
  squares: number;
  /** The runs of each stratum. */
  each: number;
}

/**
 * How far each stratum is expected to lie from the mean of all. The record is shrunk as far as chance explains its
 * spread (James and Stein), so strata that are alike get no forecast. The forecasts add up to zero.
 */
function forecasts({ sums, squares, each }: Past): number[] {
  const count = sums.length;
  if (each < 2 || count < 2) return sums.map(() => 0);
  const mean = total(sums) / (count * each);
  const between = total(sums.map((sum) => (sum / each - mean) ** 2)) / (count - 1);
  const within = (squares - total(sums.map((sum) => sum ** 2)) / each) / (count * (each - 1));
  const trust = between > 0 ? Math.max(0, 1 - within / each / between) : 0;
  const leads = sums.map((sum) => Math.round(steps * trust * (sum / each - mean)));
  const middle = total(leads) / count;
  return leads.map((lead) => (lead - middle) / steps);
}

/**
 * The mean of values in [0, 1] that come in rounds, where each `size` in a row belong to one stratum, such as an
 * opponent. Each value has its stratum's forecast taken off, so differences between strata no longer count as noise.
 * The tests stay exact: forecasts come from earlier rounds alone and add up to zero, so a round's mean is unchanged.
 */
export function stratifiedSample(rounds: readonly (readonly number[])[], size: number): Sample {
  const past: Past = { sums: new Array<number>((rounds[0]?.length ?? 0) / size).fill(0), squares: 0, each: 0 };
  const tally: Tally[number][] = [];
  for (const values of rounds) {
    const expected = forecasts(past);
    const slack: Interval = [Math.max(...expected), -Math.min(...expected)];
    const counts = new Map<number, number>();
    for (const [at, value] of values.entries()) {
      const stratum = Math.floor(at / size);
      const surprise = value - expected[stratum]!;
      counts.set(surprise, (counts.get(surprise) ?? 0) + 1);
      past.sums[stratum]! += value;
      past.squares += value ** 2;
    }
    past.each += size;
    for (const [value, count] of counts) tally.push([value, count, slack]);
  }
  return boundedSample(tally, [0, 1], total(past.sums));
}
