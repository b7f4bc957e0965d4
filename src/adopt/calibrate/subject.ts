import type { Tree } from '../../bands/band.ts';
import { printsSummaries } from '../../bands/planning.ts';
import type { Metrics, Run } from '../../harness/game.ts';

/** A scenario, one mix of a matrix, a named matchup, or the duels of the roster. */
export interface Subject {
  label: string;
  /** Where its bands stand in the config. The roster has none by metric. */
  path?: string[];
  run(index: number): Run;
}

/** Plays runs in order. For a `{runs}` command, each stands for one summary of `summarised` games. */
export async function playRuns({ game, config }: Tree, runs: readonly Run[], summarised: number): Promise<Metrics[]> {
  if (!printsSummaries(config)) return game.play(runs);
  return Promise.all(runs.map(({ fixture, seed }) => game.summarise(fixture, summarised, seed)));
}

export function runsOf(subject: Subject, from: number, to: number): Run[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, index) => subject.run(from + index));
}

/** At most `most` of the items, evenly spread. */
export function spreadOf<T>(items: readonly T[], most: number): T[] {
  const count = Math.min(most, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!);
}

/** The metrics in which two results differ. */
export function differing(a: Metrics, b: Metrics): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((name) => a[name] !== b[name]);
}
