import type { Gauge, Reading, Tree } from '../bands/band.ts';
import { meterOf, readColumn } from '../bands/column.ts';
import { rangeOf } from '../bands/metric-gauge.ts';
import { gaugeFor, type Planning, printsSummaries } from '../bands/planning.ts';
import type { Scenario } from '../bands/series.ts';
import { parseMetricKey } from '../config/metric.ts';
import type { BandConfig } from '../config/sections/bands.ts';
import { Fault, type Place } from '../shared/fault.ts';
import { differenceSample, divergenceSample } from '../stats/paired.ts';
import { ratioSample } from '../stats/ratio.ts';
import { pointSample } from '../stats/unbounded.ts';

interface Compared {
  planning: Planning;
  metric: string;
  target: BandConfig;
  place: Place;
}

/** A gauge over several scenarios, whose `read` is given their own readings. */
function combined(
  { planning, metric, target, place }: Compared,
  scenarios: Scenario[],
  read: (readings: Reading[], tree: Tree, runs: number) => Reading | Promise<Reading>,
): Gauge {
  const gauges = scenarios.map((scenario) => gaugeFor(planning, scenario, metric, { range: target.range }, place));
  return {
    unit: 1,
    cost: gauges.length,
    read: async (tree, runs, priority) =>
      read(await Promise.all(gauges.map((gauge) => gauge.read(tree, runs, priority))), tree, runs),
    traces: async (tree, runs) => (await Promise.all(gauges.map((gauge) => gauge.traces(tree, runs)))).flat(),
    probe: (tree) => Promise.all(gauges.map(async (gauge) => gauge.probe?.(tree))),
  };
}

/** The mean of `first` minus that of `second`. With `isRelative`, two means that are not rates differ by a share. */
export function gapGauge(compared: Compared, first: Scenario, second: Scenario, isRelative: boolean): Gauge {
  const { planning, metric, target, place } = compared;
  const meter = meterOf(first, parseMetricKey(metric), place, target.range);
  return combined(compared, [first, second], async (readings, { game }, runs) => {
    const isRate = readings.every(({ isShare }) => isShare);
    const asShare = isRelative && !isRate;
    const reading = { kind: 'difference', isShare: isRate || isRelative } as const;
    if (printsSummaries(planning.config)) {
      const [a = NaN, b = NaN] = readings.map(({ sample }) => sample.estimate);
      return { ...reading, sample: pointSample((a - b) / ((asShare && Math.abs(b)) || 1), runs) };
    }
    const [a, b] = [await readColumn(meter, game, runs), await readColumn({ ...meter, scenario: second }, game, runs)];
    if (!asShare) return { ...reading, sample: differenceSample(a.values, b.values, rangeOf(meter, a, b)) };
    return { ...reading, sample: divergenceSample(a.values, b.values) };
  });
}

export function ratioGauge(compared: Compared, scenarios: Scenario[]): Gauge {
  return combined(compared, scenarios, (readings) => {
    const negative = readings.findIndex(({ sample }) => sample.ripe && (sample.interval(1000)?.[1] ?? 0) < 0);
    if (negative >= 0) {
      const message = `${compared.metric} is negative in ${scenarios[negative]?.fixture.label}, so it has no ratio.`;
      throw new Fault({ ...compared.place, message, fix: 'Compare a metric that is positive, or use "order".' });
    }
    return { sample: ratioSample(readings.map(({ sample }) => sample)), kind: 'ratio', isShare: false };
  });
}
