import { isDeepStrictEqual } from 'node:util';
import type { KeyPath } from '../loaded.ts';
import { parseMetricKey } from '../metric.ts';
import type { Config } from '../schema.ts';
import { type BandConfig, samplingDefaults } from '../sections/bands.ts';
import { amountOf } from '../sections/common.ts';
import type { ComparisonConfig } from '../sections/playtests.ts';
import { absoluteRuns, isAbsolute, isInPercent, type StatedBand, statedBands } from '../targets.ts';
import { type Loosening, newReason, putBack, valueAt } from './loosening.ts';

const moved = (key: string, before: unknown, after: unknown): string =>
  `${key} ${[before, after].map((value) => (value === undefined ? 'unset' : JSON.stringify(value).replaceAll('"', ''))).join(' → ')}`;

/** The least default tolerance among a band's limits. A band with no range and an edge past 1 is on a mean. */
function usualTolerance({ min, max, maxDrop, maxRise, range }: BandConfig): number {
  const edges = [amountOf(min), amountOf(max)].filter((edge) => edge !== undefined);
  const quarter = edges.length === 2 ? (edges[1]! - edges[0]!) / 4 : Infinity;
  const slides = [amountOf(maxDrop), amountOf(maxRise)].filter((size) => size !== undefined);
  if (!range && edges.some((edge) => edge < 0 || edge > 1)) {
    return Math.min(quarter, ...edges.map((edge) => 0.05 * Math.abs(edge)), ...slides.map((size) => size / 2));
  }
  const [low, high] = range ?? [0, 1];
  const rooms = edges.map((edge) => Math.min(edge - low, high - edge));
  return Math.max(0, Math.min(0.05 * (high - low), quarter, ...rooms, ...slides));
}

function looserWays(before: BandConfig, after: BandConfig, maxRuns: number, rank?: number): string[] {
  const ways: string[] = [];
  for (const key of ['min', 'max', 'maxDrop', 'maxRise'] as const) {
    const sign = key === 'min' ? -1 : 1;
    const [was, now] = [amountOf(before[key]), amountOf(after[key])];
    if (was !== undefined && (now === undefined || sign * now > sign * was))
      ways.push(moved(key, before[key], after[key]));
  }
  const [wasSlack, slack] = [before, after].map(
    (band) => amountOf(band.tolerance) ?? usualTolerance(rank ? { max: rank } : band),
  );
  if ((before.tolerance ?? after.tolerance) !== undefined && slack! > wasSlack! + 1e-12) {
    ways.push(moved('tolerance', before.tolerance, after.tolerance));
  }
  const length = ({ range }: BandConfig): number | undefined => range && range[1] - range[0];
  const usualForMean = Math.max(...[after.min, after.max].map((edge) => Math.abs(amountOf(edge) ?? 0)));
  // The default tolerance is a share of the range, so a vast range would let anything through.
  if (after.range && length(after)! > (length(before) ?? 20 * usualForMean) && after.tolerance === undefined) {
    ways.push(moved('range', before.range, after.range));
  }
  if (after.judge === 'estimate' && before.judge !== 'estimate') ways.push(moved('judge', 'sequential', 'estimate'));
  else if (after.judge !== 'estimate' && before.judge === 'estimate')
    ways.push(moved('judge', 'estimate', 'sequential'));
  const usualRuns =
    isAbsolute(before) && (isInPercent(before) || before.range) ? Math.min(absoluteRuns, maxRuns) : maxRuns;
  if ((after.runs ?? usualRuns) < (before.runs ?? usualRuns)) ways.push(moved('runs', before.runs, after.runs));
  return ways;
}

function acceptsMore(before: BandConfig, after: BandConfig): boolean {
  const [was, now] = [amountOf(before.accept?.upTo), amountOf(after.accept?.upTo)];
  if (now === undefined) return false;
  const [min = -Infinity, max = Infinity] = [amountOf(before.min), amountOf(before.max)];
  return now > Math.max(max, was ?? -Infinity) || now < Math.min(min, was ?? Infinity);
}

function comparesLess(before: ComparisonConfig, after: ComparisonConfig): boolean {
  const stillOrdered = after.order?.filter((label) => before.order?.includes(label));
  return (
    before.metric !== after.metric ||
    !isDeepStrictEqual(before.parity, after.parity) ||
    (before.order !== undefined && before.order.join('\n') !== stillOrdered?.join('\n')) ||
    (before.among ?? []).some((label) => !after.among?.includes(label))
  );
}

/** Every `why` that speaks for a band: its own first, then those around it. */
function reasonsFor(config: Config, path: KeyPath): string[] {
  const places = path.map((_, depth) => path.slice(0, path.length - depth));
  if (path[0] === 'arena' && path[1] === 'entries') places.splice(1, 0, ['arena', 'winRate']);
  return places.flatMap((place) => {
    const why = valueAt(config, [...place, 'why']);
    return (typeof why === 'string' && why.trim()) || [];
  });
}

export function* bandLoosenings(base: Config, head: Config): Generator<Loosening> {
  const [olds, news] = [base, head].map((config) => new Map(statedBands(config).map((band) => [band.id, band])));
  // An entry without settings of its own is held to `winRate`.
  const find = (bands: Map<string, StatedBand>, id: string): StatedBand | undefined =>
    bands.get(id) ?? (id.startsWith('arena/entries/') ? bands.get('arena/winRate') : undefined);
  const maxRuns = base.sampling?.maxRuns ?? samplingDefaults.maxRuns;
  for (const [id, { path }] of new Map([...olds!, ...news!])) {
    const [before, after] = [find(olds!, id)?.band, find(news!, id)?.band];
    if (!before) continue;
    const isComparison = path[0] === 'comparisons';
    const restore = (config: Config): void => putBack(config, base, path, isComparison ? valueAt(base, path) : before);
    if (!after) {
      yield { id: id === 'arena/winRate' ? 'arena/entries' : id, path, what: 'was dropped', dropped: true, restore };
      continue;
    }
    const ways = looserWays(before, after, maxRuns, parseMetricKey(String(path.at(-1))).percentile);
    const given = reasonsFor(base, path);
    const why = reasonsFor(head, path).find((reason) => !given.includes(reason));
    const name = String(path[1]);
    if (isComparison && comparesLess(base.comparisons![name]!, head.comparisons![name]!)) ways.push('less to compare');
    if (ways.length > 0) yield { id, path, what: `has ${ways.join(', ')}`, why, restore };
    if (acceptsMore(before, after)) {
      const what = `has ${moved('accept.upTo', before.accept?.upTo, after.accept?.upTo)}`;
      yield { id, path: [...path, 'accept'], what, why: newReason(before.accept, after.accept) ?? why, restore };
    }
  }
}
