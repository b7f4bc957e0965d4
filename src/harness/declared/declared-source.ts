import type { Played } from '../batches.ts';
import type { Fixture, Metrics, Run } from '../game.ts';
import type { RunSet } from '../store/run-set.ts';
import type { Source } from '../store/source.ts';
import type { Circle } from './circle.ts';

export interface Member {
  readonly id: string;
  /** The head or the base, as opposed to a copy made to find a cause or to tune. */
  readonly judged: boolean;
  /** Set once a replay has failed on it. It then borrows nothing. */
  fails?: boolean;
  /** Plays past the store. */
  play(runs: readonly Run[]): Promise<Played>;
}

/** One game's runs of a fixture with a declaration: its own, and while that is trusted, those of its circle. */
export class DeclaredSource implements Source {
  /** The seeds of the runs that were taken from another game, and are counted as reused. */
  readonly taken = new Set<number>();
  /** The games that they were taken from. */
  lenders: string[] = [];

  constructor(
    readonly game: Member,
    readonly fixture: Fixture,
    readonly circle: Circle,
    private readonly own: RunSet,
    private readonly counts: { reused: number },
    private readonly isTrusted: () => boolean,
  ) {}

  private get borrows(): boolean {
    return !this.game.fails && this.isTrusted();
  }

  get key(): object {
    return this.borrows ? this.circle : this.own;
  }

  get(seed: number): Metrics | undefined {
    const own = this.own.get(seed);
    if (own) this.circle.join(this.game.id);
    if (own || !this.borrows) return own;
    const found = this.circle.find(seed, this.game.id);
    if (found && !this.taken.has(seed)) {
      this.taken.add(seed);
      this.counts.reused++;
      if (!this.lenders.includes(found.lender)) this.lenders = this.lenders.concat(found.lender);
    }
    return found?.metrics;
  }

  add(seed: number, metrics: Metrics): void {
    if (this.taken.delete(seed)) this.counts.reused--;
    this.own.add(seed, metrics);
    this.circle.join(this.game.id);
  }

  /** Takes back all reuse. */
  forget(): void {
    this.counts.reused -= this.taken.size;
    this.taken.clear();
  }
}
