import { attempt } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import type { Sample } from '../stats/sample.ts';
import { type Signs, signsOf } from '../stats/signs.ts';
import type { Gauge, Reading, Tree } from './band.ts';
import type { Limit } from './limits.ts';

/** Comparing with the base decides a band that is outside, so it goes before the runs of bands that are not. */
const urgent = 100;

/** The base as one band sees it. If it cannot be played, that band has no base, and every measure is undefined. */
export class BaseOfBand {
  /** The most that it has been measured on. */
  runs = 0;

  constructor(
    private readonly gauge: Gauge,
    private readonly head: Tree,
    private readonly tree: Tree | undefined,
    public fault?: Fault,
  ) {}

  read(runs: number, priority = urgent): Promise<Reading | undefined> {
    return this.#attempt(runs, (base) => this.gauge.read(base, runs, priority));
  }

  /** Head minus base. */
  change(runs: number, priority = urgent): Promise<Sample | undefined> {
    return this.#attempt(runs, async (base) => this.gauge.change?.(this.head, base, runs, priority));
  }

  /** Which way the runs went from the base to the head, seen from one limit. */
  signs(runs: number, limit: Limit): Promise<Signs | undefined> {
    return this.#attempt(runs, async (base) => {
      const steps = await this.gauge.steps?.(this.head, base, runs, limit);
      return steps && signsOf(steps, limit.side === 'max' ? 1 : -1);
    });
  }

  async #attempt<T>(runs: number, measure: (base: Tree) => Promise<T>): Promise<T | undefined> {
    const { tree } = this;
    if (!tree || this.fault) return undefined;
    const result = await attempt(() => measure(tree));
    if (result instanceof Fault) {
      this.fault = result;
      return undefined;
    }
    this.runs = Math.max(this.runs, runs);
    return result;
  }
}
