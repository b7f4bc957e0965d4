import type { Tree } from '../../bands/band.ts';
import { printsSummaries } from '../../bands/planning.ts';
import type { Config } from '../../config/schema.ts';
import { modeOf } from '../../config/sections/harness.ts';
import type { Metrics, Run } from '../../harness/game.ts';
import { playRuns, runsOf, spreadOf, type Subject } from './subject.ts';

const wantedRuns = 128;
const mostSubjects = 64;
/** A `{seeds}` command gets a batch of this size whole, however fast it is, so the batches repeat too. */
const batchRuns = 8;
const leastSummaries = 3;
/** A slow game is probed on fewer runs. */
const mostMs = 5000;
const summarised = 50;

/** A short list of runs that the probes play again and again, in one process and past the run store. */
export interface Rehearsal {
  batches: Run[][];
  /** In the order of the batches' runs. */
  results: Metrics[];
  msPerRun: number;
}

/** Such a command's process lasts for one batch, and a stage with several jobs would split the batch. */
export const takesBatches = ({ harness }: Config): boolean => modeOf(harness?.command) === 'seeds';

/** One run at a time keeps to one process, and so to the order, however many jobs the stage has. */
export async function* playInOrder(tree: Tree, batches: readonly Run[][]): AsyncGenerator<Metrics> {
  const steps = takesBatches(tree.config) ? batches : batches.flat().map((run) => [run]);
  for (const step of steps) yield* await playRuns(tree, step, summarised);
}

/** Plays the batches in a new process and a clean folder. */
export async function playAfresh(tree: Tree, batches: readonly Run[][]): Promise<Metrics[]> {
  await tree.game.release();
  const results: Metrics[] = [];
  for await (const metrics of playInOrder(tree, batches)) results.push(metrics);
  return results;
}

export async function rehearse(tree: Tree, all: readonly Subject[]): Promise<Rehearsal> {
  const subjects = spreadOf(all, mostSubjects);
  const isSummary = printsSummaries(tree.config);
  const [batches, results]: [Run[][], Metrics[]] = [[], []];
  const round = async (from: number, to: number): Promise<void> => {
    for (const batch of subjects.map((subject) => runsOf(subject, from, to))) {
      batches.push(batch);
      for await (const metrics of playInOrder(tree, [batch])) results.push(metrics);
    }
  };
  // The first run of each goes alone and untimed, since it pays for the build and the start.
  await round(0, 1);
  const began = performance.now();
  const step = isSummary ? 1 : Math.min(batchRuns, Math.ceil(wantedRuns / 8 / subjects.length));
  const wanted = isSummary ? leastSummaries * subjects.length : wantedRuns;
  let played = 1;
  do await round(played, (played += step));
  while (results.length < wanted && performance.now() - began < mostMs);
  const games = (results.length - subjects.length) * (isSummary ? summarised : 1);
  return { batches, results, msPerRun: (performance.now() - began) / games };
}
