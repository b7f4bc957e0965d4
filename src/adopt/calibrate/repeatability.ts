import type { Tree } from '../../bands/band.ts';
import type { Metrics } from '../../harness/game.ts';
import { playAfresh, type Rehearsal } from './rehearsal.ts';
import type { HarnessWarning } from './result.ts';
import { differing } from './subject.ts';

export interface Repeatability {
  warnings: HarnessWarning[];
  /** The metrics that differ between two plays of one list of runs. */
  unrepeatable: Set<string>;
  /** Those, and the ones that depend on what was played before. */
  unsound: Set<string>;
}

const advice = {
  'not-repeatable': {
    how: 'in a second process that played the same runs',
    fix: 'Draw all chance from the seed, keep the clock and unordered maps out of the game, and return no timings. If that cannot be done, set harness.seeded: false.',
  },
  'carries-state': {
    how: 'after other runs, so state is carried from one run to the next',
    fix: 'Start each run from a new game: seed the generator again, and copy any table or object that a run changes.',
  },
};

/**
 * Plays the rehearsal twice more, each time in a new process. Only chance from outside the seed can alter it in the
 * same order. What differs only in the reverse order depends on earlier runs.
 */
export async function probeRepeatability(tree: Tree, { batches, results }: Rehearsal): Promise<Repeatability> {
  const runs = batches.flat();
  const warnings: HarnessWarning[] = [];
  const compare = (kind: keyof typeof advice, again: Metrics[], known = new Set<string>()): Set<string> => {
    const byRun = results.map((first, at) => differing(first, again[at]!).filter((name) => !known.has(name)));
    const at = byRun.findIndex((names) => names.length > 0);
    const [run, name] = [runs[at], byRun[at]?.[0]];
    if (run && name !== undefined) {
      const [before, after] = [results[at]!, again[at]!].map((each) => JSON.stringify(each[name] ?? null).slice(0, 40));
      const { label } = run.fixture;
      const count = `${byRun.filter((names) => names.length > 0).length} of ${runs.length} runs differed`;
      const message = `"${label}" with seed ${run.seed} gave ${name} ${before}, and then ${after} ${advice[kind].how}. ${count}.`;
      warnings.push({ kind, subjects: [label], message, fix: advice[kind].fix, replay: tree.game.replayCommand(run) });
    }
    return new Set([...known, ...byRun.flat()]);
  };
  const unrepeatable = compare('not-repeatable', await playAfresh(tree, batches));
  // A rare outcome of an unseeded game may agree once by luck, and would then be put down to state.
  // Timings alone leave the other metrics worth testing.
  const isClockOnly = [...unrepeatable].every((name) => results.every((each) => typeof each[name] === 'number'));
  if (!isClockOnly) return { warnings, unrepeatable, unsound: unrepeatable };
  const reversed = await playAfresh(tree, batches.map((batch) => batch.toReversed()).toReversed());
  return { warnings, unrepeatable, unsound: compare('carries-state', reversed.toReversed(), unrepeatable) };
}
