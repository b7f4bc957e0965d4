import { probeTable, tableWarnings } from '../../adopt/calibrate/reaction.ts';
import { rehearse } from '../../adopt/calibrate/rehearsal.ts';
import { probeRepeatability } from '../../adopt/calibrate/repeatability.ts';
import type { HarnessWarning, TableProbe } from '../../adopt/calibrate/result.ts';
import { spreadOf, type Subject } from '../../adopt/calibrate/subject.ts';
import type { Tree } from '../../bands/band.ts';
import { type HarnessConfig, isSeeded } from '../../config/sections/harness.ts';
import { checkHarness } from '../../harness/players/kinds.ts';
import { defaultTimeout } from '../../harness/players/player.ts';
import type { Sides } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { type Version, withFiles } from '../version.ts';

const mostTables = 50;

export interface Probed {
  warnings: HarnessWarning[];
  tables: TableProbe[];
  /** The metrics that no band should rest on. */
  unsound: ReadonlySet<string>;
  msPerRun: number;
}

/** Tries the harness for the faults that a check cannot see. For a command that takes batches, the stage must have one job. */
export async function probeHarness({ head, loaded }: Sides, stage: Stage, subjects: Subject[]): Promise<Probed> {
  const { config } = loaded;
  const { harness = {} } = config;
  checkHarness(harness);
  // A game that is said to have no seed is played afresh each time, where a seeded one would answer from memory.
  const unstored = (version: Version, name: string, more?: HarnessConfig): Tree =>
    stage.treeOf(version, name, undefined, { ...config, harness: { ...harness, ...more, seeded: false } });
  const tree = unstored(head, 'head');
  stage.ticker.enter('Trying the harness');
  const rehearsal = await rehearse(tree, subjects);
  const { warnings, unrepeatable, unsound } = await probeRepeatability(tree, rehearsal);
  await tree.game.release();

  // Wild values can make a game endless.
  const timeout = Math.min(harness.timeout ?? defaultTimeout, Math.ceil(10 + rehearsal.msPerRun / 20));
  const variant = async (file: string, bytes: Uint8Array): Promise<Tree> =>
    unstored(await withFiles(head, new Map([[file, bytes]])), 'a copy with wild values', { timeout });
  const chosen = new Set(spreadOf(head.tables, mostTables));
  const tables: TableProbe[] = [];
  for (const table of head.tables) {
    stage.ticker.enter(`Trying wild values in ${table.file}`);
    const skipped = { file: table.file, reaction: 'unknown', remark: `Only ${mostTables} tables are tried.` } as const;
    tables.push(chosen.has(table) ? await probeTable(table, { ...rehearsal, unrepeatable, variant }) : skipped);
  }
  return {
    warnings: [...(isSeeded(harness) ? warnings : []), ...tableWarnings(tables, rehearsal.results.length)],
    tables,
    unsound: isSeeded(harness) ? unsound : new Set(),
    msPerRun: rehearsal.msPerRun,
  };
}
