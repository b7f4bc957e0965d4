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
  private readonly facts: Set<string>;
  private readonly players: { id: string; runs?: RunSet }[];

  constructor(
    readonly key: string,
    private readonly shelf: Shelf,
    private readonly runsOf: (game: string) => RunSet,
  ) {
    this.facts = new Set(shelf.stored(key));
    const played = [...this.facts].filter((fact) => fact.startsWith('played ')).sort();
    this.players = played.map((fact) => ({ id: fact.slice('played '.length) }));
  }

  join(game: string): void {
    if (this.players.at(-1)?.id !== game && this.note('played', game)) this.players.push({ id: game });
  }

  find(seed: number, except: string): Metrics | undefined {
    for (const player of this.players) {
      const found = player.id === except ? undefined : (player.runs ??= this.runsOf(player.id)).peek(seed);
      if (found) return found;
    }
    return undefined;
  }

  has(fact: Fact, game: string): boolean {
    return this.facts.has(`${fact} ${game}`);
  }

  /** False if it was known. */
  note(fact: Fact, game: string): boolean {
    if (this.has(fact, game)) return false;
    this.facts.add(`${fact} ${game}`);
    this.shelf.add(this.key, `${fact} ${game}`);
    return true;
  }
}
