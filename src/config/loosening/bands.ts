import { isDeepStrictEqual } from 'node:util';
import type { Config } from '../schema.ts';
import { type BandConfig, samplingDefaults } from '../sections/bands.ts';
import { amountOf } from '../sections/common.ts';
import type { ComparisonConfig } from '../sections/playtests.ts';
import { type StatedBand, statedBands } from '../targets.ts';
import { type Loosening, newReason, putBack, valueAt } from './loosening.ts';

const moved = (key: string, before: unknown, after: unknown): string =>
  `${key} ${[before, after].map((value) => (value === undefined ? 'unset' : JSON.stringify(value).replaceAll('"', ''))).join(' → ')}`;

/** The default tolerance of a rate. That of a mean depends on its runs, so stating one counts as loosening. */
function usualTolerance({ min, max, range: [low, high] = [0, 1] }: BandConfig): number {
  const edges = [amountOf(min), amountOf(max)].filter((edge) => edge !== undefined);
  const quarter = edges.length === 2 ? (edges[1]! - edges[0]!) / 4 : Infinity;
  const rooms = edges.map((edge) => Math.min(edge - low, high - edge));
  return Math.max(0, Math.min(0.05 * (high - low), quarter, ...rooms));
}

function looserWays(before: BandConfig, after: BandConfig, maxRuns: number): string[] {
  const ways: string[] = [];
  for (const key of ['min', 'max', 'maxDrop', 'maxRise'] as const) {
    const sign = key === 'min' ? -1 : 1;
    const [was, now] = [amountOf(before[key]), amountOf(after[key])];
    if (was !== undefined && (now === undefined || sign * now > sign * was))
      ways.push(moved(key, before[key], after[key]));
  }
  const [wasSlack, slack] = [before, after].map((band) => amountOf(band.tolerance) ?? usualTolerance(band));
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
  if ((after.runs ?? maxRuns) < (before.runs ?? maxRuns)) ways.push(moved('runs', before.runs, after.runs));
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
    const ways = looserWays(before, after, maxRuns);
    const name = String(path[1]);
    if (isComparison && comparesLess(base.comparisons![name]!, head.comparisons![name]!)) ways.push('less to compare');
    if (ways.length > 0) yield { id, path, what: `has ${ways.join(', ')}`, why: newReason(before, after), restore };
    if (acceptsMore(before, after)) {
      const what = `has ${moved('accept.upTo', before.accept?.upTo, after.accept?.upTo)}`;
      const why = newReason(before.accept, after.accept) ?? newReason(before, after);
      yield { id, path: [...path, 'accept'], what, why, restore };
    }
  }
}
