import type { Band, Tree } from '../bands/band.ts';
import { BudgetSpent } from '../bands/budget-spent.ts';
import { Fault } from '../shared/fault.ts';
import type { Change } from '../tables/change.ts';

/** The head, the base, and copies of the head with some of the diff undone. */
export interface Copies {
  head: Tree;
  base: Tree;
  /** The changes that can be undone. */
  changes: readonly Change[];
  /** Those that can be undone only with the rest of their file. */
  stuck: readonly Change[];
  /** The other files that differ between base and head, and that a run may depend on. */
  codeFiles: readonly string[];
  /** The same set gives the same tree. Rejects with a Fault if the result is no readable table, or with BudgetSpent. */
  reverting(changes: readonly Change[]): Promise<Tree>;
  /** With every change undone, and with `files` and those of the stuck ones as the base has them. */
  revertingAll(files?: readonly string[]): Promise<Tree>;
}

export function without(all: readonly Change[], some: readonly Change[]): Change[] {
  const gone = new Set(some);
  return all.filter((change) => !gone.has(change));
}

/** Counts the runs that are asked for, not those that are played, so that a warm store gives the same report. */
export class Budget {
  spent = 0;
  readonly #asked = new Map<Tree['game'], Map<string, number>>();

  constructor(private readonly most: number) {}

  /** Marks runs that were played for the verdict. */
  grant(tree: Tree, band: Band, runs: number): void {
    const asked = this.#asked.get(tree.game) ?? new Map<string, number>();
    this.#asked.set(tree.game, asked.set(band.subject, Math.max(runs, asked.get(band.subject) ?? 0)));
  }

  hasPaid(tree: Tree, band: Band, runs: number): boolean {
    return runs <= (this.#asked.get(tree.game)?.get(band.subject) ?? 0);
  }

  charge(tree: Tree, band: Band, runs: number): void {
    const cost = Math.max(0, runs - (this.#asked.get(tree.game)?.get(band.subject) ?? 0)) * (band.gauge.cost ?? 1);
    if (this.spent + cost > this.most) throw new BudgetSpent();
    this.spent += cost;
    this.grant(tree, band, runs);
  }
}

/** For what only adds to an answer: it is left out when the budget or the time ends, or a copy cannot be played. */
export function ifAffordable<T>(work: Promise<T> | undefined): Promise<T | undefined> {
  return Promise.resolve(work).catch((error: unknown) => {
    if (error instanceof BudgetSpent || error instanceof Fault) return undefined;
    throw error;
  });
}
