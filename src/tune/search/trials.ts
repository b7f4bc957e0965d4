import { countedIn, type Column } from '../../stats/paired.ts';
import { percentileSample } from '../../stats/percentile.ts';
import { deviationOf, meanOf } from '../../stats/sample.ts';
import type { Point } from './space.ts';

/** The first runs of one mix of params, in seed order. */
export interface Played {
  values: Column;
  traces: readonly number[];
}

export interface Standing extends Played {
  point: Point;
  /** Higher is better, whatever the goal. */
  score: number;
}

export const keyOf = (point: Point): string => point.join();

/** Plays mixes of params on one list of seeds, and counts what that costs with an empty store. */
export class Trials {
  spent = 0;
  readonly #runs = new Map<string, number>();
  readonly #failed = new Set<string>();

  constructor(
    /** Undefined when the game fails there. */
    private readonly play: (point: Point, runs: number) => Promise<Played | undefined>,
    private readonly sign: 1 | -1,
    private readonly percentile?: number,
  ) {}

  get tried(): number {
    return this.#runs.size;
  }

  cost(points: readonly Point[], runs: number): number {
    return points.reduce((sum, point) => sum + Math.max(0, runs - (this.#runs.get(keyOf(point)) ?? 0)), 0);
  }

  /** In the order given, without those that fail. */
  async read(points: readonly Point[], runs: number): Promise<Standing[]> {
    const standings = points.map(async (point) => {
      const key = keyOf(point);
      if (this.#failed.has(key)) return [];
      this.spent += this.cost([point], runs);
      this.#runs.set(key, Math.max(runs, this.#runs.get(key) ?? 0));
      const played = await this.play(point, runs);
      if (!played) this.#failed.add(key);
      return played ? [{ ...played, point, score: this.#score(played.values) }] : [];
    });
    return (await Promise.all(standings)).flat();
  }

  /** How far `a` is ahead of `b` in standard errors. It only steers: no claim rests on it. */
  lead(a: Standing, b: Standing): number {
    if (a.score === b.score) return 0;
    const [first, second] = [a, b].map(({ values }) => this.#comparable(values, (a.score + b.score) / 2));
    const [ours, theirs] = [countedIn(first!), countedIn(second!)];
    if (ours.length < 2 || theirs.length < 2) return Math.sign(a.score - b.score) * 1.5;
    const isPaired = first!.every((value, seed) => (value === null) === (second![seed] === null));
    const error = isPaired
      ? deviationOf(ours.map((value, index) => value - theirs[index]!)) / Math.sqrt(ours.length)
      : Math.sqrt(deviationOf(ours) ** 2 / ours.length + deviationOf(theirs) ** 2 / theirs.length);
    return (this.sign * (meanOf(ours) - meanOf(theirs))) / error || 0;
  }

  /** Two percentiles differ as the shares of runs do that are above a value between them. */
  #comparable(values: Column, between: number): Column {
    if (this.percentile === undefined) return values;
    return values.map((value) => (value === null ? null : Number(value > this.sign * between)));
  }

  #score(values: Column): number {
    const counted = countedIn(values);
    if (counted.length === 0) return -Infinity;
    const { percentile, sign } = this;
    return sign * (percentile === undefined ? meanOf(counted) : percentileSample(counted, percentile).estimate);
  }
}

export const playAlike = (a: Played, b: Played): boolean => a.traces.every((trace, seed) => trace === b.traces[seed]);
