import { entryGauge } from '../../arena/gauges.ts';
import { type Band, comparesWithBase, isOfRoster, statedId, type Tree } from '../../bands/band.ts';
import { judge, type Judged } from '../../bands/judge.ts';
import { edgesOf } from '../../bands/limits.ts';
import { attempt } from '../../harness/out-of-time.ts';
import { Fault } from '../../shared/fault.ts';
import { editTables } from '../../tables/edit.ts';
import { Influence, nashGap } from '../../tune/influence.ts';
import { budgeted, type Edits, type Workshop } from '../../tune/workshop.ts';
import { bandsOfBase } from '../passes/play.ts';
import type { Project } from '../project.ts';
import { proveTrees } from '../proof.ts';
import type { Sides } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { planSuite, type Suite } from '../suite.ts';
import { openTrees } from '../trees.ts';
import { objector } from './objections.ts';
import { type Version, withFiles } from '../version.ts';

/** The Nash gap is the dearest band to settle, and while an entry is broken it decides nothing. */
const glanceRuns = 500;

export async function withEdits(version: Version, edits: Edits): Promise<Version> {
  return edits.length === 0
    ? version
    : withFiles(version, await editTables(version.tables, edits, { refuseFormulas: true }));
}

export interface WorkshopInput extends Pick<Workshop, 'given' | 'record' | 'remark'> {
  project: Project;
  sides: Sides;
  stage: Stage;
  /** The head with the given edits. */
  start: Version;
  seed: number;
  budget: number;
}

/** If no entry is further from an even record than the root of the Nash gap's limit, the gap holds. */
function evenBands({ bands, arena: { entries, ledgerOf } }: Suite): Band[] {
  const gap = bands.find(({ id }) => id === nashGap);
  if (!gap || !ledgerOf) return [];
  const reach = Math.sqrt(edgesOf(gap.target).max ?? 0.25);
  return entries.map((entry) => ({
    ...gap,
    id: `${gap.id}/${entry}`,
    title: `${entry}, arena win rate`,
    subject: entry,
    target: { min: 0.5 - reach, max: 0.5 + reach },
    gauge: entryGauge(ledgerOf, entry, gap.gauge.unit),
  }));
}

/** The game as `check` sees it, with copies to try values on. */
export async function openWorkshop(input: WorkshopInput): Promise<Workshop> {
  const { project, sides, stage, start, seed, budget, given, record, remark } = input;
  const { loaded } = sides;
  const trees = openTrees(project, sides, stage);
  const { baseFault } = await proveTrees(project, sides, stage, trees, { seed, isForLater: true });
  const [head, base] = [trees.head, baseFault ? undefined : trees.base];
  const baseBands = bandsOfBase(sides);
  const isOver = (): boolean => stage.runner.counts.played >= budget;

  const copies = new Map<string, Promise<Tree>>();
  const copy = (edits: Edits): Promise<Tree> => {
    const sets = [...given, ...edits].map(({ address, value }) => `${address}=${value}`).sort();
    const key = JSON.stringify(sets);
    const args = [...project.args, ...sets.flatMap((set) => ['--set', set])];
    const make = async (): Promise<Tree> =>
      sets.length === 0 ? head : stage.treeOf(await withEdits(start, edits), 'a copy with values tuned', args);
    if (!copies.has(key)) copies.set(key, make());
    return copies.get(key)!;
  };

  const suites = new Map<number, Suite & { even: Band[] }>();
  const suiteOn = (on: number): Suite & { even: Band[] } => {
    if (!suites.has(on)) {
      const suite = planSuite(loaded, start.tables, { seed: on });
      const [bands = [], even = []] = [suite.bands, evenBands(suite)].map((all) =>
        all.map((band) => budgeted(band, isOver)),
      );
      suites.set(on, { ...suite, bands, even });
    }
    return suites.get(on)!;
  };
  const { bands, arena, failEvidence, maxRuns } = suiteOn(seed);

  // A scenario that was dropped without being retired may be gone from the game too.
  const gone = new Set<string>();
  for (const { id, gauge } of bands.filter((band) => sides.restored.includes(statedId(band.id)))) {
    if ((await attempt(async () => gauge.probe?.(head))) instanceof Fault) gone.add(id);
  }

  return {
    base,
    given,
    maxRuns,
    record,
    remark,
    copy,
    influence: new Influence(loaded.config, start.tables, arena.entries),
    bandsOn: (on) => suiteOn(on).bands.filter(({ id }) => !gone.has(id)),
    evenBandsOn: (on) => suiteOn(on).even,
    objection: objector(sides, head, async (edits) => ({
      version: await withEdits(start, edits),
      tree: await copy(edits),
    })),
    async judge(some, tree) {
      stage.ticker.enter('Judging', some);
      const judgeOne = async (band: Band, most: number, withBase = comparesWithBase(band)): Promise<Judged> => {
        const judging = { head: tree, baseBands, failEvidence, maxRuns: most, onLook: stage.ticker.onLook };
        const [judged] = (await judge([band], { ...judging, base: withBase ? base : undefined })).bands;
        // The base is played only where it can alter the status.
        return !withBase && base && judged!.result.status === 'broken' ? judgeOne(band, most, true) : judged!;
      };
      const others = new Map(some.filter(({ id }) => id !== nashGap).map((band) => [band, judgeOne(band, maxRuns)]));
      const isUneven = (await Promise.all(others.values())).some(
        ({ result }) => isOfRoster(result) && result.status === 'broken',
      );
      const most = isUneven ? Math.min(maxRuns, glanceRuns) : maxRuns;
      const judged = await Promise.all(some.map((band) => others.get(band) ?? judgeOne(band, most)));
      stage.ticker.enter('Tuning');
      return judged;
    },
  };
}
