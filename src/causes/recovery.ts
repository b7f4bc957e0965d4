import { isDeepStrictEqual } from 'node:util';
import { mostRunsOf, type Tree } from '../bands/band.ts';
import { blameRuns } from '../bands/blame.ts';
import { figureOf } from '../bands/describe.ts';
import type { Limit } from '../bands/limits.ts';
import { printsSummaries } from '../bands/planning.ts';
import type { Figure } from '../bands/result.ts';
import type { Settled } from '../bands/settle.ts';
import { missOf } from '../stats/sample.ts';
import type { Budget, Copies } from './copies.ts';

/** In standard errors. Where an edit reshuffles every run, anything less names bystanders. */
const sure = 3;
const firstLook = 32;
/** Pairing two trees' runs leaves at most this much of the error, unless the edit has reshuffled them. */
const coupled = 0.8;

/** Asks of any tree whether one broken band is back, on the seeds that broke it. */
export class Recovery {
  readonly #looks: number[] = [];
  /** A rare event breaks a band in far fewer runs than it takes to tell two trees apart. */
  readonly #lateLooks: number[] = [];
  /** On fixed seeds the plain estimate is the verdict, so it is the evidence too. */
  readonly #isFixed: boolean;
  readonly #answers = new Map<Tree, boolean>();
  private readonly settled: Settled & { limit: Limit };

  constructor(
    broken: Settled & { limit: Limit },
    private readonly copies: Copies,
    private readonly budget: Budget,
    maxRuns: number,
  ) {
    const { band } = broken;
    const { unit, least = 0 } = band.gauge;
    // A gross break is decided on too few runs to tell one cause from another.
    const wanted = copies.changes.length + copies.stuck.length + copies.codeFiles.length > 1 ? blameRuns : 0;
    const runs = Math.max(broken.runs, Math.min(mostRunsOf(band, maxRuns), Math.ceil(wanted / unit) * unit));
    const settled = (this.settled = { ...broken, runs });
    const isEstimate = band.target.judge === 'estimate';
    this.#isFixed = isEstimate && copies.head.config.harness?.seeded !== false;
    const most = isEstimate ? runs : Math.min(mostRunsOf(band, maxRuns), Math.ceil((8 * runs) / unit) * unit);
    const early = [8, 4, 2].map((part) => Math.ceil(runs / part / unit) * unit).filter((count) => count >= firstLook);
    const counts = isEstimate ? [runs] : [...early, runs, 2 * runs, 4 * runs, most];
    this.#looks = [...new Set(counts.filter((count) => count <= most && count >= least))];
    const last = settled.limit.cleanRuns === undefined || isEstimate ? most : mostRunsOf(band, maxRuns);
    for (let count = most; count < last;) this.#lateLooks.push((count = Math.min(2 * count, last)));
  }

  /** Back means inside the band, or as near to it as the base is. */
  async isBack(tree: Tree): Promise<boolean> {
    if (!this.#answers.has(tree)) this.#answers.set(tree, await this.#measure(tree));
    return this.#answers.get(tree)!;
  }

  async #measure(tree: Tree): Promise<boolean> {
    const { head, base } = this.copies;
    const [ofHead, ofBase] = [await this.#miss(head, this.settled.runs), await this.#miss(base, this.settled.runs)];
    let past = Infinity;
    for (const runs of this.#looks) {
      // On the very runs that broke it, a tree that plays like one side is that side.
      if (await this.#showsBreak(runs)) {
        if (await this.#playsLike(tree, head, base, runs)) return false;
        if (await this.#playsLike(tree, base, head, runs)) return true;
      }
      // Near the edge an answer takes many runs, and copies that differ in idle values would each pay them again.
      for (const [other, answer] of runs === this.settled.runs ? this.#answers : []) {
        if (await this.#isTwin(tree, other)) return answer;
      }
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
    for (const runs of [...this.#looks.filter((count) => count >= this.settled.runs), ...this.#lateLooks]) {
      const { size, error } = await this.#gap(tree, other, runs);
      if (size > (this.#isFixed ? 0 : sure * error)) return true;
      if (size <= 0) return false;
    }
    return false;
  }

  /** The same on the runs that broke the band, with no more played to find out. */
  async isPlainlyWorse(tree: Tree, other: Tree): Promise<boolean> {
    const { size, error } = await this.#gap(tree, other, this.settled.runs);
    return size > sure * error;
  }

  async mayBeChance(tree: Tree): Promise<boolean> {
    const { runs } = this.settled;
    if (!this.#isFixed || runs === 1) return false;
    const { size, error } = await this.#gap(this.copies.head, tree, runs);
    return size <= sure * error;
  }

  /** Whether the edit between two trees reshuffled the runs, and `tree` is no further out than new dice explain. */
  async isLuck(tree: Tree, other: Tree): Promise<boolean> {
    const { runs } = this.settled;
    const { size, error, unpaired } = await this.#gap(tree, other, runs);
    if (!(error > coupled * unpaired) || size > sure * error) return false;
    return this.#isFixed || !(await this.isWorse(tree, other));
  }

  /** Then nothing else that changed has a part in these runs. */
  playsLikeBase(tree: Tree): Promise<boolean> {
    return this.#playsLike(tree, this.copies.base, this.copies.head, this.settled.runs);
  }

  async figure(tree: Tree): Promise<Figure> {
    const { band, runs } = this.settled;
    this.budget.charge(tree, band, runs);
    return figureOf((await band.gauge.read(tree, runs)).sample);
  }

  /** In the first few runs, head and base may differ only in metrics that have no bearing on this band. */
  async #showsBreak(runs: number): Promise<boolean> {
    if (runs >= this.settled.runs) return true;
    const { size, error } = await this.#gap(this.copies.head, this.copies.base, runs);
    return size > 2 * error;
  }

  /** Few runs can be alike on all three trees, which says nothing: `other` must differ within them, and often. */
  async #playsLike(tree: Tree, side: Tree, other: Tree, runs: number): Promise<boolean> {
    const { band } = this.settled;
    for (const each of [tree, side, other]) this.budget.charge(each, band, runs);
    const [own, same, rest] = await Promise.all([tree, side, other].map((each) => band.gauge.traces(each, runs)));
    const differing = same!.filter((trace, index) => trace !== rest![index]).length;
    return differing >= (runs >= this.settled.runs ? 1 : 5) && isDeepStrictEqual(own, same);
  }

  /** On the runs that broke the band. A tree that was recognised on fewer is not played further for this. */
  async #isTwin(tree: Tree, other: Tree): Promise<boolean> {
    const { band, runs } = this.settled;
    if (!this.budget.hasPaid(other, band, runs)) return false;
    this.budget.charge(tree, band, runs);
    return isDeepStrictEqual(await band.gauge.traces(tree, runs), await band.gauge.traces(other, runs));
  }

  /** When the base's percentile is outside too, nearly all runs of both may be past the edge, so the base's serves. */
  get #edge(): number {
    const { limit, head, base } = this.settled;
    const theirs = head.kind === 'percentile' ? base?.sample.estimate : undefined;
    return theirs !== undefined && missOf(theirs, limit.side, limit.value) > 0 ? theirs : limit.value;
  }

  async #miss(tree: Tree, runs: number): Promise<{ miss: number; error: number }> {
    const { band, limit, change } = this.settled;
    const isSlide = limit.sample === change;
    for (const each of isSlide ? [tree, this.copies.base] : [tree]) this.budget.charge(each, band, runs);
    const sample = isSlide
      ? await band.gauge.change!(tree, this.copies.base, runs)
      : (await band.gauge.read(tree, runs)).sample;
    const { miss, spread } = sample.against(limit.side, this.#edge);
    return { miss, error: spread / Math.sqrt(sample.count) };
  }

  /** How much further out `tree` is than `other`. */
  async #gap(tree: Tree, other: Tree, runs: number): Promise<{ size: number; error: number; unpaired: number }> {
    const [own, theirs] = [await this.#miss(tree, runs), await this.#miss(other, runs)];
    const paired = await this.settled.band.gauge.change?.(tree, other, runs);
    const unpaired = Math.hypot(own.error, theirs.error);
    // Two summaries have no single runs to pair.
    const error =
      paired && !printsSummaries(tree.config) ? paired.against('max', 0).spread / Math.sqrt(paired.count) : unpaired;
    return { size: own.miss - theirs.miss, error, unpaired };
  }
}
