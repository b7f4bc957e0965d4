import type { Metrics } from '../game.ts';

/** Where one game finds the runs of one fixture without playing them. */
export interface Source {
  /** The same object for all sources that may share runs, so that only one of them plays each. */
  readonly key: object;
  get(seed: number): Metrics | undefined;
  add(seed: number, metrics: Metrics): void;
}
