import type { Locate } from '../config/loaded.ts';
import { parseMetricKey } from '../config/metric.ts';
import type { Config } from '../config/schema.ts';
import type { BandConfig } from '../config/sections/bands.ts';
import { amountOf } from '../config/sections/common.ts';
import { modeOf } from '../config/sections/harness.ts';
import { isAbsolute, isInPercent } from '../config/targets.ts';
import type { Place } from '../shared/fault.ts';
import type { Table } from '../tables/tree.ts';
import type { Band, Gauge } from './band.ts';
import { meterOf } from './column.ts';
import { metricGauge } from './metric-gauge.ts';
import type { Scenario } from './series.ts';
import { summaryGauge } from './summary-gauge.ts';

export { isInPercent };

const summaryRuns = 1000;

/** What is needed to spell a config's bands out. */
export interface Planning {
  config: Config;
  locate: Locate;
  tables: readonly Table[];
  seed: number;
}

export function printsSummaries({ harness }: Config): boolean {
  return modeOf(harness?.command) === 'runs';
}

/** A summary has no single runs to test, so it is always judged in fixed mode. */
export function targetFor({ config }: Planning, band: BandConfig): BandConfig {
  if (!printsSummaries(config)) return band;
  return { ...band, judge: 'estimate', runs: band.runs ?? Math.min(summaryRuns, config.sampling?.maxRuns ?? Infinity) };
}

export function gaugeFor({ config }: Planning, scenario: Scenario, key: string, band: BandConfig, place: Place): Gauge {
  if (!printsSummaries(config)) {
    // Many languages print true as 1. Other edges may be on a mean whose first values just happen to be 0 and 1.
    const takesFlags = isInPercent(band) && !band.range && isAbsolute(band);
    return metricGauge({ ...meterOf(scenario, parseMetricKey(key), place, band.range), takesFlags });
  }
  const isShare = isInPercent(band) && [band.min, band.max].every((edge) => Math.abs(amountOf(edge) ?? 0) <= 1);
  return summaryGauge(scenario, key, place, isShare);
}

/** A band on one metric of a scenario or named matchup. */
export function scenarioBand(
  planning: Planning,
  scenario: Scenario,
  { prefix, key, band, place }: { prefix: string; key: string; band: BandConfig; place: Place },
): Band {
  const { label, params, duel } = scenario.fixture;
  return {
    id: `${prefix}/${label}/${key}`,
    title: `${label}, ${key}`,
    subject: label,
    scenario,
    key,
    place,
    target: targetFor(planning, band),
    fixture: { params, duel },
    gauge: gaugeFor(planning, scenario, key, band, place),
  };
}
