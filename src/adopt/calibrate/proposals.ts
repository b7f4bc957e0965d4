import { parseMetricKey } from '../../config/metric.ts';
import type { Config } from '../../config/schema.ts';
import type { BandConfig } from '../../config/sections/bands.ts';
import { statedBands } from '../../config/targets.ts';
import { printsSummaries } from '../../bands/planning.ts';
import { meanEdges, meanReach, rateEdges, rateReach } from './edges.ts';
import type { MetricProfile } from './result.ts';
import type { Surveyed } from './survey.ts';

/** More than this to a scenario would be pasted unread. */
const mostBands = 6;
const mostOutcomes = 6;
/** A metric that few runs count for takes too many runs to decide. */
const leastCounted = 0.1;

export interface Proposal {
  /** Its place in the config. */
  path: string[];
  band: BandConfig;
}

/** Bands for the metrics that have none. `fewRuns` is the most that a slow game may play for each. */
export function proposeBands(config: Config, surveyed: readonly Surveyed[], fewRuns?: number): Proposal[] {
  if (printsSummaries(config)) return [];
  const stated = statedBands(config);
  const paths = new Map(surveyed.flatMap(({ subject: { path } }) => (path ? [[JSON.stringify(path), path]] : [])));
  return [...paths].flatMap(([id, path]) => {
    // One band serves every mix of a matrix.
    const mixes = surveyed.filter(({ subject }) => JSON.stringify(subject.path) === id);
    const taken = stated.filter((band) => JSON.stringify(band.path.slice(0, -1)) === id);
    const banded = new Set(taken.map((band) => parseMetricKey(String(band.path.at(-1))).metric));
    const isAlike = mixes.every((mix) => mix.isAlike);
    const { runs: played, metrics } = mixes[0]!;
    // One run is enough only where many have shown no chance. A game that is always won may still have some.
    const modeOf = (kind: MetricProfile['kind']): BandConfig => {
      if (isAlike && kind === 'number' && fewRuns === undefined) return { judge: 'estimate', runs: 1 };
      return fewRuns === undefined ? {} : { runs: fewRuns };
    };
    // A scenario that limits its own runs needs the room that so few call for.
    const allowed = Math.min(1, (fewRuns === undefined ? (runsAllowed(config, path) ?? played) : played) / played);
    return metrics
      .filter(({ name }) => !banded.has(name) && isBandable(name))
      .toSorted((a, b) => Number(a.kind === 'number') - Number(b.kind === 'number'))
      .flatMap(({ name, kind }) => {
        const all = mixes
          .flatMap((mix) => mix.metrics.filter((metric) => metric.name === name && metric.kind === kind))
          .filter((metric) => !metric.remark && metric.runs >= leastCounted * played)
          .map((metric) => ({ ...metric, runs: metric.runs * allowed }));
        if (all.length < mixes.length) return [];
        return runBands(all, isAlike).flatMap(([key, edges]) =>
          edges ? { path: [...path, key], band: { ...edges, ...modeOf(kind) } } : [],
        );
      })
      .slice(0, Math.max(0, mostBands - taken.length));
  });
}

/** A name with `=` in it would be read as an outcome, and a seed or an id measures nothing. */
function isBandable(name: string): boolean {
  return parseMetricKey(name).metric === name && !/(^|[._])(seed|id)$/i.test(name) && !/[a-z](Seed|I[dD])$/.test(name);
}

function runsAllowed({ playtests, arena }: Config, path: readonly string[]): number | undefined {
  const name = path.at(-2)!;
  return path[0] === 'arena' ? (arena?.matchups?.[name]?.runs ?? arena?.runs) : playtests?.[name]?.runs;
}

type Keyed = [key: string, edges: BandConfig | undefined];

const ofKind = <K extends MetricProfile['kind']>(all: MetricProfile[], kind: K): (MetricProfile & { kind: K })[] =>
  all.filter((each): each is MetricProfile & { kind: K } => each.kind === kind);

/** `all` holds one metric's profile in each mix. */
function runBands(all: MetricProfile[], isAlike: boolean): Keyed[] {
  const { name, kind } = all[0]!;
  if (kind === 'rate') return [[name, rateEdges(ofKind(all, kind).map(({ rate, runs }) => rateReach(rate, runs)))]];
  if (kind === 'number') {
    const numbers = ofKind(all, kind);
    // Beside metrics that vary, a constant is a setting that the harness echoes.
    if (!isAlike && numbers.every(({ deviation }) => deviation === 0)) return [];
    const reaches = numbers.map(({ mean, deviation, runs }) => meanReach(mean, deviation, runs));
    return [[name, meanEdges(reaches, numbers.every(({ p10 }) => p10 >= 0) ? 0 : undefined)]];
  }
  const texts = ofKind(all, 'outcome');
  const { shares = [], distinct = 0 } = texts[0] ?? {};
  if (texts.some((text) => text.distinct > mostOutcomes) || (distinct === 1 && !isAlike)) return [];
  // The last outcome is what the others leave.
  return shares
    .slice(0, Math.min(3, Math.max(1, distinct - 1)))
    .filter(({ outcome }) => outcome !== '' && outcome === outcome.trim())
    .map(({ outcome }) => {
      const shareIn = (text: (typeof texts)[number]): number =>
        text.shares.find((each) => each.outcome === outcome)?.share ?? 0;
      return [`${name}=${outcome}`, rateEdges(texts.map((text) => rateReach(shareIn(text), text.runs)))];
    });
}
