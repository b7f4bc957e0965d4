// A base that is really playing the head's values is always "no worse", so it would excuse any break, and its runs
// would be stored under the wrong game. So each tree has to show that it plays its own values before either happens.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isOfRoster, mostRunsOf, statedId, type Tree } from '../bands/band.ts';
import { printsSummaries } from '../bands/planning.ts';
import type { LoadedConfig } from '../config/load.ts';
import { isSeeded } from '../config/sections/harness.ts';
import { attempt } from '../harness/out-of-time.ts';
import { spoiledCopy } from '../harness/side.ts';
import { UnfitTree } from '../harness/unfit-tree.ts';
import { Fault, orFault } from '../shared/fault.ts';
import { folderMatcher } from '../shared/globs.ts';
import { listed } from '../shared/lists.ts';
import { wordsOfCommand } from '../shared/shell.ts';
import { chooseTables } from '../tables/load.ts';
import { isProgramText } from '../tables/source-code.ts';
import { changedInputs, changedPaths } from './inputs.ts';
import type { CheckOptions } from './options.ts';
import { codeFromElsewhere, type Proving, refuseOtherCopies, unread } from './other-copies.ts';
import type { Project } from './project.ts';
import { watchBuild } from './shared-build.ts';
import type { Sides } from './sides.ts';
import { type Playable, readsAny, withUnreadable } from './spoiled.ts';
import type { Stage } from './stage.ts';
import { subjectsOf } from './subjects.ts';
import { idMatcher, planSuite } from './suite.ts';
import { scriptTree } from './trees.ts';
import type { Version } from './version.ts';

export interface Proof {
  /** Why the base is not to be compared with. */
  baseFault?: Fault;
  /** Why no run is stored. */
  unstored?: string;
}

type Choice = Pick<CheckOptions, 'seed' | 'only' | 'maxRuns'>;

/**
 * Throws if the head's runs would not show the change, and marks the trees whose runs may be stored. `isForLater`
 * asks for a proof although nothing changed, for the copies or the changes that are still to come.
 */
export async function proveTrees(
  project: Project,
  sides: Sides,
  stage: Stage,
  trees: { head: Tree; base?: Tree },
  options: Choice & { isForLater?: boolean },
): Promise<Proof> {
  const { snapshot, tables } = sides.head;
  const edited = new Set([...changedInputs(sides, stage.isNoInput), ...snapshot.edits.keys()]);
  if (edited.size === 0) {
    // Every tree has the checkout's own files, so it is the same game wherever it reads them.
    if (stage.storesRuns) await Promise.all([trees.head, trees.base].map(async (tree) => tree?.game.keepRuns(false)));
    if (!stage.storesRuns || !options.isForLater) return {};
  }
  const watched = watchedTables(sides.head, sides);
  const isOther = (path: string): boolean => !!snapshot.contentId(path) && !tables.some(({ file }) => file === path);
  const changed = { tables: watched.filter((file) => edited.has(file)), others: [...edited].filter(isOther) };
  const head = playable(sides.head, trees.head, sides.loaded, { ...options, restored: sides.restored });
  const proving = { project, sides, stage, head, watched, changed };
  const { config, locate } = sides.loaded;
  const isBuilt = config.harness?.build && isSeeded(config.harness) && !printsSummaries(config);
  const isWatched = isBuilt && ((await head.tree.game.isNew()) || !(await head.tree.game.isProven()));
  const checkBuild = isWatched ? await watchBuild(head, locate('harness', 'build')) : undefined;

  if (!(await playsOwn(stage, head, watched))) return edited.size === 0 ? {} : withNoTableRead(proving);
  await refuseOtherCopies(proving);
  const elsewhere = await codeFromElsewhere(proving);
  if (elsewhere) return { baseFault: new UnfitTree(elsewhere), unstored: `No run was stored. ${elsewhere.message}` };
  // The head's proof serves a base that differs in tables alone.
  const isOneCode =
    [...edited].every((path) => tables.some(({ file }) => file === path)) &&
    isDeepStrictEqual(trees.base?.config.harness, config.harness);
  const baseFault = trees.base && !isOneCode ? await faultOfBase(proving, trees.base, options) : undefined;
  await checkBuild?.(baseFault ? undefined : trees.base);
  await trees.head.game.keepRuns(true);
  if (!baseFault) await trees.base?.game.keepRuns(true);
  return { baseFault };
}

async function playsOwn(stage: Stage, game: Playable, files: readonly string[]): Promise<boolean> {
  return files.length === 0 || (await game.tree.game.isProven()) || readsAny(stage, game, files);
}

async function faultOfBase({ sides, stage, head }: Proving, tree: Tree, options: Choice): Promise<Fault | undefined> {
  const version = sides.base!;
  const loaded = version.loaded ?? sides.loaded;
  const own = orFault(() => playable(version, tree, loaded, options));
  const { subjects, others, maxRuns } = own instanceof Fault ? head : own;
  // One scenario that the base cannot play leaves it the others.
  const game = { version, tree, maxRuns, subjects: [], others: [...subjects, ...others] };
  // A file that only the head lists as a table may be one that the base never read.
  const { chosen } = chooseTables(version.snapshot.paths, loaded.config.tables ?? []);
  const files = watchedTables(version, sides).filter((file) => chosen.has(file));
  const isProven = await attempt(() => playsOwn(stage, game, files));
  if (isProven instanceof Fault) return isProven;
  return isProven
    ? undefined
    : new Fault({ message: 'It reads none of its own tables, so its runs do not show its values.' });
}

function watchedTables({ tables }: Version, { loaded }: Sides): string[] {
  const isIgnored = folderMatcher(loaded.config.harness?.ignore ?? []);
  return tables.map(({ file }) => file).filter((file) => !isIgnored(file));
}

function playable(
  version: Version,
  tree: Tree,
  loaded: LoadedConfig,
  options: Choice & { restored?: string[] },
): Playable {
  const { bands, maxRuns } = planSuite(loaded, version.tables, options);
  const isChosen = idMatcher(options.only);
  const judged = bands.filter(({ id }) => isChosen(id) && !options.restored?.includes(statedId(id)));
  const labels = new Set(judged.map((band) => (isOfRoster(band) ? 'arena' : band.subject)));
  const all = subjectsOf(loaded, version.tables, options.seed);
  return {
    version,
    tree,
    subjects: all.filter(({ label }) => labels.has(label)),
    others: all.filter(({ label }) => !labels.has(label)),
    maxRuns: bands.reduce((most, band) => Math.max(most, mostRunsOf(band, maxRuns)), 1),
  };
}

/** Such a game can still be judged on a change to files that it does read. */
async function withNoTableRead({ sides, stage, head, watched, changed }: Proving): Promise<Proof> {
  const none = `the game reads none of the tables: its runs are the same when ${watched.length > 1 ? 'all are' : `${watched[0]} is`} spoiled`;
  if (changed.tables.length > 0)
    throw new Fault(unread(sides, `${listed(changed.tables, 3)} changed, but ${none}.`, watched));
  const unstored = `No run was stored, since ${none}.`;
  if (changed.others.length === 0 || (await readsAny(stage, head, changed.others))) return { unstored };
  const message = `The game reads neither ${listed(changed.others, 3)}, which changed, nor any of the tables.`;
  if (changed.others.some(isProgramText)) throw new Fault(unread(sides, message, watched));
  return { unstored, baseFault: new UnfitTree(unread(sides, message, watched)) };
}

/** A copy of the base in which the tables and the changed code are unreadable, or all code if it has no tables. */
export function spoiledForScript(sides: Sides, stage: Stage, { config }: Tree, command: string): Tree | undefined {
  const { base } = sides;
  if (!base) return undefined;
  const named = new Set(wordsOfCommand(command).map((word) => posix.join(config.harness?.cwd ?? '.', word)));
  const code = base.snapshot.paths.filter((path) => isProgramText(path) && !named.has(path));
  const tables = base.tables.map(({ file }) => file);
  const changed = new Set(changedPaths(base.snapshot, sides.head.snapshot));
  const files = tables.length > 0 ? [...tables, ...code.filter((path) => changed.has(path))] : code;
  return files.length > 0 ? scriptTree(stage, withUnreadable(base, files), spoiledCopy, config) : undefined;
}
