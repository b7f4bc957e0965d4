import { type Band, comparesWithBase, mostRunsOf, type Reading, type Tree } from '../bands/band.ts';
import { changeLimits, edgesOf, levelLimits, type Limit } from '../bands/limits.ts';
import { attempt } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import type { Workshop } from './workshop.ts';

/** A band that the search keeps measuring, always on the same seeds. */
export interface Watched {
  band: Band;
  /** The confirmations that it failed while it was watched. Each makes the aim deeper and the sample larger. */
  setbacks: number;
  /** It was out on the base too, and need only get no worse. */
  isInherited: boolean;
}

/** How a copy stands to one edge of a band. */
export interface Standing {
  key: string;
  watched: Watched;
  edge: Limit['edge'];
  /** How far the estimate is past the edge; negative inside. */
  miss: number;
  /** The standard error of `miss`. */
  error: number;
  /** The band's tolerance, which makes the misses of different bands comparable. */
  unit: number;
  /** How far inside to aim. */
  depth: number;
  reading: Reading;
  runs: number;
}

/** The nearest count to `runs` that the band can be read at. */
export function wholeRuns(band: Band, runs: number, maxRuns: number): number {
  const most = mostRunsOf(band, maxRuns);
  const { unit, least = unit } = band.gauge;
  return band.target.judge === 'estimate' ? most : Math.min(most, Math.max(least, Math.ceil(runs / unit) * unit));
}

function depthOf({ band, setbacks }: Watched, limit: Limit, reading: Reading, unit: number, error: number): number {
  if (limit.cleanRuns !== undefined || (error === 0 && !reading.isShare)) return 0;
  // A tolerance inside, a check on another seed passes too. In fixed mode only the estimate's noise matters.
  const usual = band.target.judge === 'estimate' ? 2 * error : unit;
  return Math.min(roomInside(band, limit, reading), usual * (1 + setbacks / 2));
}

/** The aim stays short of the band's middle, and a one-sided rate ends at 0% or 100%. */
function roomInside({ target }: Band, { edge, side, value }: Limit, { kind }: Reading): number {
  if (edge !== side) return Math.abs(value) / 2;
  if (kind === 'percentile') return Infinity;
  const { min = kind === 'rate' ? 0 : -Infinity, max = kind === 'rate' ? 1 : Infinity } = edgesOf(target);
  return 0.45 * (max - min);
}

export async function standingsAt(shop: Workshop, watched: Watched, tree: Tree, runs: number): Promise<Standing[]> {
  const { id, target, gauge } = watched.band;
  const { base } = shop;
  const reading = await gauge.read(tree, runs);
  const limits = levelLimits(
    target,
    reading.sample,
    mostRunsOf(watched.band, shop.maxRuns),
    reading.kind === 'percentile',
  );
  if (base && comparesWithBase(watched.band)) {
    const change = await attempt(async () => gauge.change?.(tree, base, runs));
    if (change && !(change instanceof Fault)) limits.push(...changeLimits(target, change));
  }
  const before = base && watched.isInherited ? (await gauge.read(base, runs)).sample : undefined;
  return limits.map((limit) => {
    const { edge, side, value, margin, sample, tolerance } = limit;
    const error = margin.spread / Math.sqrt(sample.count) || 0;
    const unit = tolerance || margin.tolerance || 0.05 * Math.abs(value) || 0.01;
    const allowed = before && edge === side ? Math.max(0, before.against(side, value).miss) : 0;
    // A band on which no run counts is as bad as one that is far out.
    const miss = Number.isNaN(margin.miss) ? 20 * unit : margin.miss - allowed;
    const depth = allowed > 0 ? 0 : depthOf(watched, limit, reading, unit, error);
    return { key: `${id} ${edge}`, watched, edge, miss, error, unit, depth, reading, runs };
  });
}

/** Plays more only while the noise matters: a band that is far from its aim, in or out, takes few runs. */
export async function measure(shop: Workshop, all: readonly Watched[], tree: Tree): Promise<Standing[]> {
  const measured = all.map(async (watched) => {
    const isSharp = ({ miss, depth, error, unit }: Standing): boolean =>
      error <= Math.max(unit / 2 / Math.sqrt(1 + watched.setbacks), Math.abs(miss + depth) / 4);
    for (let asked = 100; ; asked *= 2) {
      const runs = wholeRuns(watched.band, asked, shop.maxRuns);
      const standings = await standingsAt(shop, watched, tree, runs);
      if (standings.every(isSharp) || runs === mostRunsOf(watched.band, shop.maxRuns)) return standings;
    }
  });
  return (await Promise.all(measured)).flat();
}

/** Out, or so near the edge that it may well be. */
export function isNeedy({ miss, depth }: Pick<Standing, 'miss' | 'depth'>): boolean {
  return miss > -depth / 3;
}
