import { isDeepStrictEqual } from 'node:util';
import { alteredEntries, shiftedPairings } from '../../arena/altered.ts';
import type { Tree } from '../../bands/band.ts';
import { Allowance } from '../../causes/allowance.ts';
import { findCauses, outOfTime } from '../../causes/causes.ts';
import type { Copies } from '../../causes/copies.ts';
import { findReach, type Survey } from '../../causes/reach.ts';
import type { Diagnosis, Reach } from '../../causes/result.ts';
import { uncoveredFindings } from '../../causes/uncovered.ts';
import type { Finding } from '../../shared/finding.ts';
import { total } from '../../shared/total.ts';
import type { Change } from '../../tables/change.ts';
import { revertChanges, revertible } from '../../tables/edit.ts';
import { keptBy } from '../../tables/limits.ts';
import { isSource } from '../../tables/source-code.ts';
import { changedInputs, changedPaths } from '../inputs.ts';
import type { Base, Sides } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { scriptTree } from '../trees.ts';
import { withFiles } from '../version.ts';
import type { Played } from './play.ts';

const leastForCauses = 20_000;
const leastForReach = 1000;

export interface Explanation {
  diagnoses: Diagnosis[];
  reach: Reach[];
  findings: Finding[];
}

/** Which values broke what, and what else they moved. Nothing here alters the verdict. */
export async function explain(
  sides: Sides & { base: Base },
  stage: Stage,
  trees: { head: Tree; base: Tree },
  { played, changes, isWhole }: { played: Played; changes: Change[]; isWhole: boolean },
): Promise<Explanation> {
  const { config } = sides.loaded;
  const bands = played.bands.map(({ settled }) => settled);
  const bySubject = new Map<string, number>();
  for (const { band, runs } of bands) {
    bySubject.set(band.subject, Math.max(bySubject.get(band.subject) ?? 0, runs * (band.gauge.cost ?? 1)));
  }
  const verdictRuns = total(bySubject.values());
  const { maxRuns = Math.max(leastForCauses, 2 * verdictRuns), reachRuns = Math.max(leastForReach, verdictRuns) } =
    config.causes ?? {};

  const scale = Math.max(1, maxRuns / leastForCauses, reachRuns / leastForReach);
  const copies = await copiesOf(sides, stage, trees, changes, scale);

  const brokenChecks = played.checks.filter(({ status, baseCode }) => status === 'broken' && baseCode === 0);
  stage.ticker.enter('Finding causes');
  const scriptCopies = brokenChecks.length > 0 ? await copiesOf(sides, stage, trees, changes, scale, true) : undefined;
  const inquiry = { copies, scriptCopies, bands, brokenChecks, maxRuns: played.suite.maxRuns, budget: maxRuns };
  const diagnoses = maxRuns > 0 ? await findCauses(inquiry) : [];
  if (reachRuns === 0 || config.harness?.seeded === false) return { diagnoses, reach: [], findings: [] };

  stage.ticker.enter('Measuring reach');
  const found = await findReach({
    copies,
    bands: played.bands,
    diagnoses,
    budget: reachRuns,
    arena: arenaReach(played),
  });
  // A value that a part of the suite does not cover may well be covered by the rest.
  const reach = isWhole ? found : found.filter(({ scope }) => scope !== 'uncovered');
  const isDeclared = config.arena?.uses !== undefined || played.suite.scenarios.some(({ fixture }) => fixture.uses);
  return { diagnoses, reach, findings: uncoveredFindings(reach, changes, isDeclared) };
}

/** For a check whose time ran out after the verdict. */
export function unexplained({ bands }: Played): Explanation {
  const broken = bands.filter(({ result }) => result.status === 'broken');
  return {
    diagnoses: broken.map(({ result }) => ({ band: result.id, ...outOfTime, runs: 0 })),
    reach: [],
    findings: [],
  };
}

async function copiesOf(
  sides: Sides & { base: Base },
  stage: Stage,
  trees: { head: Tree; base: Tree },
  all: Change[],
  scale: number,
  forScripts = false,
): Promise<Copies> {
  const { head, base } = sides;
  const changes = await revertible(base.tables, head.tables, all);
  const position = new Map(changes.map((change, index) => [change, index]));
  const stuck = all.filter((change) => !position.has(change));
  const reverted = new Set(all.map(({ file }) => file));
  const tables = new Set([...head.tables, ...base.tables].map(({ file }) => file));
  const made = new Map<string, Promise<Tree>>();
  const allowance = new Allowance(scale, keptBy(head.tables, base.tables));
  const make = async (subset: readonly Change[], whole: readonly string[] = []): Promise<Tree> => {
    const files = new Set([...subset.map(({ file }) => file), ...whole]);
    allowance.reserve(head.tables.filter(({ file }) => files.has(file)));
    const edits = await revertChanges(base.tables, head.tables, subset);
    for (const file of whole) edits.set(file, base.tables.find((table) => table.file === file)?.bytes ?? null);
    const copy = await withFiles(head, edits, base.tables);
    allowance.count(copy.tables.filter(({ file }) => edits.has(file)));
    const name = 'a copy with values reverted';
    return forScripts ? scriptTree(stage, copy, name, sides.loaded.config) : stage.treeOf(copy, name);
  };
  const once = (key: string, ...recipe: Parameters<typeof make>): Promise<Tree> => {
    const tree = made.get(key) ?? make(...recipe);
    made.set(key, tree);
    return tree;
  };
  const setupOf = ({ config }: Tree): unknown[] => [config.harness, config.arena?.roster];
  const isSetUpAlike = isDeepStrictEqual(setupOf(trees.head), setupOf(trees.base));
  const changed = forScripts
    ? changedPaths(base.snapshot, head.snapshot)
    : [...changedInputs(sides, stage.isNoInput), ...(isSetUpAlike ? [] : [sides.loaded.file])];
  const reverting = async (subset: readonly Change[]): Promise<Tree> => {
    if (subset.length === 0) return trees.head;
    const key = subset
      .map((change) => position.get(change)!)
      .sort((a, b) => a - b)
      .join();
    if (!made.has(key)) allowance.claim();
    return once(key, subset);
  };
  const revertingAll = (files: readonly string[] = []): Promise<Tree> => {
    const whole = [...new Set([...stuck.map(({ file }) => file), ...files])];
    return whole.length === 0 ? reverting(changes) : once(JSON.stringify(whole), changes, whole);
  };
  return {
    ...trees,
    changes,
    stuck,
    // A table in source code has code around its values, which may have changed too.
    codeFiles: changed.filter((file) => !tables.has(file) || isSource(file) || !reverted.has(file)),
    reverting,
    revertingAll,
  };
}

function arenaReach({ suite }: Played): Survey['arena'] {
  const { ledgerOf } = suite.arena;
  if (!ledgerOf) return undefined;
  return (head, other, { entity, renamedFrom }) => ({
    touches: alteredEntries(ledgerOf(head), ledgerOf(other), entity).filter((entry) => entry !== renamedFrom),
    moved: shiftedPairings(ledgerOf(head), ledgerOf(other)).map(({ a, b, before, after, duels }) => ({
      id: `arena/pairings/${a}/${b}`,
      title: `${a} against ${b}`,
      share: true,
      change: { estimate: after - before, runs: duels },
    })),
  });
}
