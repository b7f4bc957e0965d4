import type { Metrics, Run } from './game.ts';
import type { Queue } from './queue.ts';

/** The metrics of the runs before the earliest that failed, and that failure. */
export interface Played {
  metrics: Metrics[];
  error?: Error;
}

export interface Batching {
  readiness(): number;
  /** How many runs from `start` make the next batch. */
  size(start: number): number;
  play(batch: readonly Run[]): Promise<Played>;
}

/** Plays runs in batches, side by side. The outcome is the same however they were cut and whichever ended first. */
export function playInBatches(
  queue: Queue,
  runs: readonly Run[],
  priority: number,
  batching: Batching,
): Promise<Played> {
  return new Promise((resolve) => {
    const metrics = new Array<Metrics>(runs.length);
    const inFlight = new Set<number>();
    let next = 0;
    let early = 0;
    let end = runs.length;
    let error: Error | undefined;
    const failAt = (index: number, cause: unknown): void => {
      if (index < end) [end, error] = [index, cause as Error];
    };
    const settle = (): void => {
      if (next < end || [...inFlight].some((start) => start <= end)) return;
      queue.earlyRuns -= early;
      early = 0;
      resolve({ metrics: metrics.slice(0, end), error });
    };
    queue.add({
      priority,
      get spent() {
        return next >= end;
      },
      readiness: () => batching.readiness(),
      async step() {
        const start = next;
        next = Math.min(end, start + batching.size(start));
        inFlight.add(start);
        try {
          const played = await batching.play(runs.slice(start, next));
          for (const [index, result] of played.metrics.entries()) metrics[start + index] = result;
          early += played.metrics.length;
          queue.earlyRuns += played.metrics.length;
          if (played.error) failAt(start + played.metrics.length, played.error);
        } catch (cause) {
          failAt(start, cause);
        }
        inFlight.delete(start);
        settle();
      },
      cancel(reason) {
        failAt(next, reason);
        settle();
      },
    });
  });
}
