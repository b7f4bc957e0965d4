import type { Played } from '../batches.ts';
import type { Metrics, Run } from '../game.ts';
import type { Source } from './source.ts';

/** Sees that each distinct run is played once, however many callers ask for it at the same time. */
export class Once {
  /** By source key and seed: when the call that is playing that run will be done. */
  private readonly claims = new Map<object, Map<number, Promise<unknown>>>();

  /** Rejects with the failure of the earliest run that failed. */
  async gather(
    runs: readonly Run[],
    sources: readonly Source[],
    play: (missing: Run[]) => Promise<Played>,
  ): Promise<Metrics[]> {
    const results = new Array<Metrics>(runs.length);
    let open = [...runs.keys()];
    let failure: Error | undefined;
    while (open.length > 0) {
      let finish = (): void => {};
      const done = new Promise<void>((resolve) => (finish = resolve));
      const others = new Set<Promise<unknown>>();
      const mine: number[] = [];
      const keys: object[] = [];
      // What another call is playing is looked up again afterwards, and played here if that call failed.
      open = open.filter((index) => {
        const { seed } = runs[index]!;
        const source = sources[index]!;
        const found = source.get(seed);
        if (found) return void (results[index] = found);
        const { key } = source;
        let claims = this.claims.get(key);
        if (!claims) this.claims.set(key, (claims = new Map<number, Promise<unknown>>()));
        const claim = claims.get(seed);
        if (claim) return others.add(claim);
        claims.set(seed, done);
        mine.push(index);
        keys.push(key);
        return false;
      });
      try {
        const { metrics, error } = await play(mine.map((index) => runs[index]!));
        for (const [at, result] of metrics.entries()) {
          const index = mine[at]!;
          sources[index]!.add(runs[index]!.seed, (results[index] = result));
        }
        if (error) [failure, open] = [error, open.filter((index) => index < mine[metrics.length]!)];
      } finally {
        for (const [at, key] of keys.entries()) {
          const claims = this.claims.get(key)!;
          claims.delete(runs[mine[at]!]!.seed);
          if (claims.size === 0) this.claims.delete(key);
        }
        finish();
      }
      if (open.length > 0) await Promise.all(others);
    }
    if (failure) throw failure;
    return results;
  }
}
