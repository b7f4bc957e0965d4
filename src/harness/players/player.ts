import type { Metrics, Run } from '../game.ts';
import { BadMetrics, metricsOf } from '../metrics.ts';

export interface Failure {
  /** Completes "The game …". */
  what: string;
  fix?: string;
  output?: string;
  /** It failed before any run, so it would fail for all of them. */
  atStart?: boolean;
}

/** The metrics of a batch's runs, in order, up to the one that failed. */
export interface Outcome {
  metrics: Metrics[];
  failure?: Failure;
}

/** One harness kind. It plays one batch at a time, in one tree. */
export interface Player {
  /** False once its process has gone. */
  readonly usable: boolean;
  play(runs: readonly Run[]): Promise<Outcome>;
  stop(): Promise<void>;
}

export const defaultTimeout = 60;

export function timedOut(seconds: number, advice = 'Look for an endless loop.'): Failure {
  return { what: `did not finish in ${seconds} s`, fix: `${advice} If it is only slow, raise harness.timeout.` };
}

/** Checks printed results, stopping at the first bad one. */
export function outcomeOf(results: readonly unknown[], runs: readonly Run[]): Outcome {
  const metrics: Metrics[] = [];
  try {
    for (const [index, result] of results.entries()) metrics.push(metricsOf(result, !!runs[index]?.fixture.duel));
    return { metrics };
  } catch (error) {
    if (!(error instanceof BadMetrics)) throw error;
    return { metrics, failure: { what: error.message, fix: error.fix } };
  }
}
