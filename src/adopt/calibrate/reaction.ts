import type { Tree } from '../../bands/band.ts';
import type { Metrics } from '../../harness/game.ts';
import { OutOfTime } from '../../harness/out-of-time.ts';
import { Fault } from '../../shared/fault.ts';
import { counted } from '../../shared/figures.ts';
import { listed } from '../../shared/lists.ts';
import { unboundedSample } from '../../stats/unbounded.ts';
import type { Table } from '../../tables/tree.ts';
import { playInOrder, type Rehearsal } from './rehearsal.ts';
import type { HarnessWarning, TableProbe } from './result.ts';
import { differing } from './subject.ts';
import { withWildValues } from './wild-values.ts';

/** The evidence that an unrepeatable metric has moved. */
const shiftEvidence = 1000;
const shownFiles = 8;

export interface Baseline extends Rehearsal {
  unrepeatable: ReadonlySet<string>;
  /** The game with other bytes for one table. */
  variant(file: string, bytes: Uint8Array): Promise<Tree>;
}

/** Whether the rehearsal ends differently with wild values in one table. */
export async function probeTable(table: Table, baseline: Baseline): Promise<TableProbe> {
  const { file } = table;
  let failure: TableProbe | undefined;
  for (const flipped of [false, true]) {
    let tree: Tree | undefined;
    try {
      const bytes = await withWildValues(table, flipped);
      if (!bytes) return { file, reaction: 'unknown', remark: 'It holds no numbers to change.' };
      tree = await baseline.variant(file, bytes);
      if (await reacts(tree, baseline)) return { file, reaction: 'reacts' };
    } catch (error) {
      if (!(error instanceof Fault) || error instanceof OutOfTime) throw error;
      failure ??= { file, reaction: tree ? 'fails' : 'unknown', remark: error.problems[0]?.message };
    } finally {
      await tree?.game.release();
    }
  }
  // A timing never repeats, and says nothing of the game.
  const isTimed = (name: string): boolean => /(time|ms|seconds|elapsed|duration)$/i.test(name);
  if (failure || [...baseline.unrepeatable].every(isTimed)) return failure ?? { file, reaction: 'none' };
  return { file, reaction: 'unknown', remark: 'No change stood out from the chance in the runs, which do not repeat.' };
}

async function reacts(tree: Tree, { batches, results, unrepeatable }: Baseline): Promise<boolean> {
  const wild: Metrics[] = [];
  for await (const metrics of playInOrder(tree, batches)) {
    if (differing(metrics, results[wild.length]!).some((name) => !unrepeatable.has(name))) return true;
    wild.push(metrics);
  }
  return [...unrepeatable].some((name) => {
    const gaps = wild.map((metrics, at) => Number(metrics[name] ?? NaN) - Number(results[at]![name] ?? NaN));
    const sample = unboundedSample(gaps.filter(Number.isFinite));
    return (['min', 'max'] as const).some((edge) => sample.against(edge, 0).isOutside(shiftEvidence));
  });
}

/** One warning for all the tables that alter no run. */
export function tableWarnings(probes: readonly TableProbe[], runs: number): HarnessWarning[] {
  const files = probes.filter(({ reaction }) => reaction === 'none').map(({ file }) => file);
  if (files.length === 0) return [];
  const isAll = files.length === probes.length;
  const guard = isAll ? 'guard no table' : `are unlikely to guard ${files.length > 1 ? 'them' : 'it'}`;
  return [
    {
      kind: 'ignores-table',
      subjects: files,
      message: `None of ${counted(runs, 'run')} changed when the numbers of ${listed(files, shownFiles)} were multiplied or divided by 4, so the bands ${guard}.`,
      fix: isAll
        ? 'List under tables the files that the game takes its values from, source files too. If it plays from built files, set harness.build. Load tables by relative paths.'
        : 'That is expected of a table that no scenario uses. To guard it, add a scenario or a metric that depends on it. If the game plays it from built files, set harness.build.',
    },
  ];
}
