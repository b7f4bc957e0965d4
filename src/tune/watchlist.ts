import type { Band } from '../bands/band.ts';
import { entryOf, nashGap } from './influence.ts';
import type { Watched } from './standing.ts';
import type { Workshop } from './workshop.ts';

/** The bands that the search steers by: those that were out, and any that a repair has pushed out. */
export class Watchlist {
  readonly #watched = new Map<string, Watched>();

  constructor(
    private readonly shop: Workshop,
    private readonly seed: number,
    private readonly inherited: ReadonlySet<string>,
    private readonly excused: ReadonlySet<string>,
  ) {}

  get all(): Watched[] {
    return [...this.#watched.values()];
  }

  add(ids: readonly string[]): void {
    const bands = this.shop.bandsOn(this.seed).filter(({ id }) => !this.excused.has(id));
    const named = bands.filter(({ id }) => ids.includes(id) && id !== nashGap);
    // The Nash gap has no slope at its best, so its entries stand in for it, unless their own bands are out anyway.
    const needsEven = ids.includes(nashGap) && !named.some((band) => entryOf(band) !== undefined);
    for (const band of [...named, ...(needsEven ? this.shop.evenBandsOn(this.seed) : [])]) {
      const known = this.#watched.get(band.id);
      if (known) known.setbacks++;
      else this.#watch(band);
    }
    // Entries share their duels, so once many are watched the rest cost little, and they move when those do.
    const entries = bands.filter((band) => entryOf(band) !== undefined);
    if (3 * entries.filter(({ id }) => this.#watched.has(id)).length >= entries.length) {
      for (const band of entries) if (!this.#watched.has(band.id)) this.#watch(band);
    }
  }

  /** When repairs keep pushing other bands out, only a model of them all finds the way between. */
  addScenarios(): void {
    for (const band of this.shop.bandsOn(this.seed)) {
      const isNew = !this.#watched.has(band.id) && !this.excused.has(band.id);
      if (isNew && band.id.startsWith('playtests/')) this.#watch(band);
    }
  }

  #watch(band: Band): void {
    this.#watched.set(band.id, { band, setbacks: 0, isInherited: this.inherited.has(band.id) });
  }
}
