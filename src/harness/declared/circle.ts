import type { Metrics } from '../game.ts';
import type { RunSet } from '../store/run-set.ts';
import type { Shelf } from '../store/shelf.ts';

/** `played`: it has runs to give. `checked` and `glimpsed`: its reuse passed a replay, as a judged tree or a copy. */
type Fact = 'played' | 'checked' | 'glimpsed';

/**
 * The games that a declaration says are alike for one fixture. Only their names are stored: each run stays filed under
 * the game that played it, so a false declaration can mislead a command but cannot spoil a stored run.
 */
export class Circle {
  // A large roster has tens of thousands of circles, so these are short arrays and not sets.
  private played: string[];
  private checked: string[];
  private glimpsed: string[];

  constructor(
    readonly key: string,
    private readonly shelf: Shelf,
    private readonly fixture: string,
    private readonly runsOf: (game: string, fixture: string) => RunSet,
  ) {
    const facts = [...new Set(shelf.stored(key))].sort();
    const games = (fact: Fact): string[] =>
      facts.filter((line) => line.startsWith(fact)).map((line) => line.slice(fact.length + 1));
    [this.played, this.checked, this.glimpsed] = [games('played'), games('checked'), games('glimpsed')];
  }

  join(game: string): void {
    this.note('played', game);
  }

  find(seed: number, except: string): { lender: string; metrics: Metrics } | undefined {
    for (const lender of this.played) {
      const metrics = lender === except ? undefined : this.runsOf(lender, this.fixture).peek(seed);
      if (metrics) return { lender, metrics };
    }
    return undefined;
  }

  has(fact: Fact, game: string): boolean {
    return this[fact].includes(game);
  }

  note(fact: Fact, game: string): void {
    if (this.has(fact, game)) return;
    this[fact] = this[fact].concat(game);
    this.shelf.add(this.key, `${fact} ${game}`);
  }
}
