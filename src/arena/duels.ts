import type { Metrics } from '../harness/game.ts';

/** Receives each duel that the arena's verdict rests on, once, in no fixed order. */
export interface DuelLog {
  add(a: string, b: string, round: number, metrics: Metrics): void;
}
