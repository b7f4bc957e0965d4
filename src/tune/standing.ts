import type { Band, Reading, Tree } from '../bands/band.ts';
import { changeLimits, edgesOf, levelLimits, type Limit } from '../bands/limits.ts';
import { mostRunsOf } from '../bands/settle.ts';
import { Fault } from '../shared/fault.ts';
import { attempt, type Workshop } from './workshop.ts';

/** A repair aims this many tolerances inside an edge, so that a check on another seed passes too. */
const usualDepth = 0.8;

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
  const { min = -Infinity, max = Infinity } = edgesOf(band.target);
  const isLevel = limit.edge === limit.side;
  const room = !isLevel ? Math.abs(limit.value) / 2 : reading.kind === 'percentile' ? Infinity : 0.45 * (max - min);
  // In fixed mode nothing but the noise of the estimate stands between it and the edge.
  const usual = band.target.judge === 'estimate' ? 2 * error : usualDepth * unit;
  return Math.min(room, usual * (1 + setbacks / 2));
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
  if (base && (target.maxDrop ?? target.maxRise) !== undefined) {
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
