// A base that is really playing the head's values is always "no worse", so it would excuse any break, and its runs
// would be stored under the wrong game. So each tree has to show that it plays its own values before either happens.
import { posix } from 'node:path';
import { mostRunsOf, type Tree } from '../bands/band.ts';
import { gitIn } from '../git/git.ts';
import { spoiledCopy } from '../harness/side.ts';
import { UnfitTree } from '../harness/unfit-tree.ts';
import { Fault, orFault, type Problem } from '../shared/fault.ts';
import { folderMatcher } from '../shared/globs.ts';
import { listed } from '../shared/lists.ts';
import { wordsOfCommand } from '../shared/shell.ts';
import { isProgramText } from '../tables/source-code.ts';
import { changedInputs, changedPaths } from './inputs.ts';
import type { Project } from './project.ts';
import type { Sides } from './sides.ts';
import { type Played, readsAny, withUnreadable } from './spoiled.ts';
import type { Stage } from './stage.ts';
import { subjectsOf } from './subjects.ts';
import { planSuite } from './suite.ts';
import { scriptTree } from './trees.ts';
import type { Version } from './version.ts';

const fix =
  'If the game plays built files, such as a committed bundle, set harness.build to the command that makes them. If it loads them by an absolute path or from an installed copy, make it load them from the folder that it runs in.';

/** The tables that the game is meant to read. */
function watchedTables({ tables }: Version, { loaded }: Sides): string[] {
  const isIgnored = folderMatcher(loaded.config.harness?.ignore ?? []);
  return tables.map(({ file }) => file).filter((file) => !isIgnored(file));
}

export interface Proof {
  /** Why the base is not to be compared with. */
  baseFault?: Fault;
  /** Why no run is stored. */
  unstored?: string;
}

/**
 * Throws if the head's runs would not show the change, and marks the trees whose runs may be stored. `isForLater`
 * asks for a proof although nothing changed, for the copies or the changes that are still to come.
 */
export async function proveTrees(
  project: Project,
  sides: Sides,
  stage: Stage,
  trees: { head: Tree; base?: Tree },
  { seed, isForLater = false }: { seed?: number; isForLater?: boolean },
): Promise<Proof> {
  const { loaded, base } = sides;
  const subjects = subjectsOf(loaded, sides.head.tables, seed);
  const suite = planSuite(loaded, sides.head.tables, { seed });
  const most = suite.bands.map((band) => mostRunsOf(band, suite.maxRuns));
  const maxRuns = most.length > 0 ? most.reduce((a, b) => Math.max(a, b)) : suite.maxRuns;
  const head: Played = { version: sides.head, tree: trees.head, subjects, maxRuns };
  const watched = watchedTables(sides.head, sides);
  const edited = new Set([...changedInputs(sides, stage.isNoInput), ...sides.head.snapshot.edits.keys()]);
  const changed = [...edited].filter((file) => sides.head.snapshot.contentId(file) !== undefined);
  const changedTables = watched.filter((file) => edited.has(file));
  const changedCode = changed.filter(
    (file) => isProgramText(file) && !sides.head.tables.some((table) => table.file === file),
  );
  if (edited.size === 0) {
    // Every tree has the checkout's own files, so it is the same game wherever it reads them.
    if (stage.storesRuns) await Promise.all([trees.head, trees.base].map(async (tree) => tree?.game.keepRuns(false)));
    if (!stage.storesRuns || !isForLater) return {};
  }

  const unread = (message: string, files: readonly string[]): Problem => ({
    ...loaded.locate('harness'),
    message,
    fix: `${fix} If no run is meant to read ${files.length > 1 ? 'them' : 'it'}, list ${listed(files, 3)} in harness.ignore.`,
  });
  const playsOwn = async (game: Played, files: readonly string[]): Promise<boolean | undefined> =>
    files.length === 0 || (await game.tree.game.isProven()) || readsAny(stage, game, files);

  const isProven = await playsOwn(head, watched);
  // The judge meets the same fault, and reports it.
  if (isProven === undefined) return {};
  const none = `the game reads none of the tables: its runs are the same when ${watched.length > 1 ? 'all are' : `${watched[0]} is`} spoiled`;
  if (!isProven && changedTables.length > 0) {
    throw new Fault(unread(`${listed(changedTables, 3)} changed, but ${none}.`, watched));
  }
  if (!isProven && edited.size === 0) return {};
  if (!isProven) {
    const others = changed.filter((file) => !sides.head.tables.some((table) => table.file === file));
    const seesChange = others.length === 0 || (await readsAny(stage, head, others));
    const problem = unread(
      `The game reads neither ${listed(others, 3)}, which changed, nor any of the tables.`,
      watched,
    );
    if (!seesChange && changedCode.length > 0) throw new Fault(problem);
    return {
      baseFault: seesChange ? undefined : new UnfitTree(problem),
      unstored: `No run was stored, since ${none}.`,
    };
  }

  // Reading one table from its own tree does not show that it reads them all from there.
  const doubtful =
    watched.length > 1
      ? changedTables.map((file) => [file])
      : watched.length === 0 && changedCode.length > 0
        ? [changedCode]
        : [];
  const [wayOut] = doubtful.length > 0 ? await waysOut(project, trees.head) : [];
  for (const files of wayOut ? doubtful : []) {
    if ((await readsAny(stage, head, files)) !== false) continue;
    throw new Fault(
      unread(
        `${listed(files, 3)} changed, but the game does not read its own copy, and may get another through ${wayOut}.`,
        files,
      ),
    );
  }
  await trees.head.game.keepRuns(true);

  if (!base || !trees.base) return {};
  const own = orFault(() => subjectsOf(base.loaded ?? loaded, base.tables, seed));
  const ofBase = { version: base, tree: trees.base, subjects: own instanceof Fault ? subjects : own, maxRuns };
  const isBaseProven = await playsOwn(ofBase, watchedTables(base, sides));
  if (isBaseProven) await trees.base.game.keepRuns(true);
  if (isBaseProven !== false) return {};
  return { baseFault: new Fault({ message: 'It reads none of its own tables, so its runs do not show its values.' }) };
}

async function waysOut({ repo, root, env }: Project, { game }: Tree): Promise<string[]> {
  const search = [
    'grep',
    '--untracked',
    '-IlF',
    '-e',
    `${root}/`,
    '--',
    ':!*.md',
    ':!*.map',
    ':!*.log',
    ':!node_modules',
  ];
  const [known, found] = await Promise.all([game.waysOut(), repo && gitIn(root, env).maybe(search)]);
  return [...known, ...(found ? [`the checkout's path, which is written in ${found.split('\n')[0]}`] : [])];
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
