import { isDeepStrictEqual } from 'node:util';
import type { Tree } from '../bands/band.ts';
import { figureOf } from '../bands/describe.ts';
import type { Limit } from '../bands/limits.ts';
import type { Figure } from '../bands/result.ts';
import { mostRunsOf, type Settled } from '../bands/settle.ts';
import type { Budget, Copies } from './copies.ts';

/** In standard errors. Where an edit reshuffles every run, anything less names bystanders. */
const sure = 3;
const firstLook = 32;

/** Asks of any tree whether one broken band is back, on the seeds that broke it. */
export class Recovery {
  readonly #looks: number[] = [];
  readonly #isFixed: boolean;

  constructor(
    private readonly settled: Settled & { limit: Limit },
    private readonly copies: Copies,
    private readonly budget: Budget,
    maxRuns: number,
  ) {
    const { band, runs } = settled;
    const { unit, least = 0 } = band.gauge;
    this.#isFixed = band.target.judge === 'estimate';
    const most = this.#isFixed ? runs : Math.min(mostRunsOf(band, maxRuns), Math.ceil((8 * runs) / unit) * unit);
    const early = [8, 4, 2].map((part) => Math.ceil(runs / part / unit) * unit).filter((count) => count >= firstLook);
    const counts = this.#isFixed ? [runs] : [...early, runs, 2 * runs, 4 * runs, most];
    this.#looks = [...new Set(counts.filter((count) => count <= most && count >= least))];
  }

  /** Back means inside the band, or as near to it as the base is. */
  async isBack(tree: Tree): Promise<boolean> {
    const { head, base } = this.copies;
    const [ofHead, ofBase] = [await this.#miss(head, this.settled.runs), await this.#miss(base, this.settled.runs)];
    let past = Infinity;
    for (const runs of this.#looks) {
      // On the very runs that broke it, a tree that plays like one side is that side.
      if (await this.#playsLike(tree, head, base, runs)) return false;
      if (await this.#playsLike(tree, base, head, runs)) return true;
      const own = await this.#miss(tree, runs);
      const noise = this.#isFixed ? 0 : (await this.#gap(tree, base, runs)).error;
      const line = Math.max(0, ofBase.miss + Math.min((ofHead.miss - ofBase.miss) / 3, 2 * noise));
      past = own.miss - line;
      if (Math.abs(past) > sure * own.error && (own.error > 0 || runs >= this.settled.runs)) break;
    }
    return past <= 0;
  }

  /** Whether `tree` misses the band by more than `other`, beyond what chance explains. */
  async isWorse(tree: Tree, other: Tree): Promise<boolean> {
    for (const runs of this.#looks.filter((count) => count >= this.settled.runs)) {
      const { size, error } = await this.#gap(tree, other, runs);
      // In fixed mode the plain estimate is the verdict, so it is the evidence too.
      if (size > (this.#isFixed ? 0 : sure * error)) return true;
      if (size <= 0) return false;
    }
    return false;
  }

  async figure(tree: Tree): Promise<Figure> {
    const { band, runs } = this.settled;
    this.budget.charge(tree, band, runs);
    return figureOf((await band.gauge.read(tree, runs)).sample);
  }

  /** Few runs can be alike on all three trees, which says nothing: `other` must differ within them, and often. */
  async #playsLike(tree: Tree, side: Tree, other: Tree, runs: number): Promise<boolean> {
    const { band } = this.settled;
    for (const each of [tree, side, other]) this.budget.charge(each, band, runs);
    const [own, same, rest] = await Promise.all([tree, side, other].map((each) => band.gauge.traces(each, runs)));
    const differing = same!.filter((trace, index) => trace !== rest![index]).length;
    return differing >= (runs >= this.settled.runs ? 1 : 5) && isDeepStrictEqual(own, same);
  }

  async #miss(tree: Tree, runs: number): Promise<{ miss: number; error: number }> {
    const { band, limit, change } = this.settled;
    const isSlide = limit.sample === change;
    for (const each of isSlide ? [tree, this.copies.base] : [tree]) this.budget.charge(each, band, runs);
    const sample = isSlide
      ? await band.gauge.change!(tree, this.copies.base, runs)
      : (await band.gauge.read(tree, runs)).sample;
    const { miss, spread } = sample.against(limit.side, limit.value);
    return { miss, error: spread / Math.sqrt(sample.count) };
  }

  /** How much further out `tree` is than `other`. */
  async #gap(tree: Tree, other: Tree, runs: number): Promise<{ size: number; error: number }> {
    const [own, theirs] = [await this.#miss(tree, runs), await this.#miss(other, runs)];
    const paired = await this.settled.band.gauge.change?.(tree, other, runs);
    const error = paired
      ? paired.against('max', 0).spread / Math.sqrt(paired.count)
      : Math.hypot(own.error, theirs.error);
    return { size: own.miss - theirs.miss, error };
  }
}
