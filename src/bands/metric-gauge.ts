import { boundedSample, tallyOf } from '../stats/bounded.ts';
import { countedIn, differenceSample, differencesOf } from '../stats/paired.ts';
import { percentileSample } from '../stats/percentile.ts';
import type { Interval } from '../stats/sample.ts';
import { unboundedSample } from '../stats/unbounded.ts';
import type { Gauge, Reading } from './band.ts';
import { type Meter, type Metered, readColumn } from './column.ts';

export function rangeOf(meter: Meter, ...columns: Metered[]): Interval | undefined {
  return columns.every((column) => column.isRate) ? [0, 1] : meter.range;
}

function readingOf(meter: Meter, column: Metered): Reading {
  const values = countedIn(column.values);
  if (meter.percentile !== undefined) {
    return { sample: percentileSample(values, meter.percentile), kind: 'percentile', isShare: false };
  }
  const range = rangeOf(meter, column);
  const sample = range ? boundedSample(tallyOf(values), range) : unboundedSample(values);
  return { sample, kind: column.isRate ? 'rate' : 'mean', isShare: column.isRate };
}

/** The rate, outcome share, mean or percentile of one metric. */
export function metricGauge(meter: Meter): Gauge {
  const gauge: Gauge = {
    unit: 1,
    read: async ({ game }, runs, priority) => readingOf(meter, await readColumn(meter, game, runs, priority)),
    async steps(tree, other, runs, { side, value: edge }) {
      // A percentile depends only on the runs that are past its edge.
      const past = (value: number): number => (meter.percentile === undefined ? value : Math[side](value, edge));
      const [a, b] = await Promise.all([tree, other].map(({ game }) => readColumn(meter, game, runs)));
      const [after = [], before = []] = [a!, b!].map(({ values }) => values.map((v) => (v === null ? v : past(v))));
      return countedIn(differencesOf(after, before));
    },
    traces: async ({ game }, runs) => (await meter.scenario.upTo(game, runs)).traces.slice(0, runs),
    probe: ({ game }) => readColumn(meter, game, 1),
  };
  if (meter.percentile !== undefined) return gauge;
  return {
    ...gauge,
    async change(tree, other, runs, priority) {
      const [a, b] = await Promise.all([
        readColumn(meter, tree.game, runs, priority),
        readColumn(meter, other.game, runs, priority),
      ]);
      return differenceSample(a.values, b.values, rangeOf(meter, a, b));
    },
  };
}
