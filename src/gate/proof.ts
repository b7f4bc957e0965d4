// A base that is really playing the head's values is always "no worse", so it would excuse any break, and its runs
// would be stored under the wrong game. So each tree has to show that it plays its own values before either happens.
import { posix } from 'node:path';
import { isOfRoster, mostRunsOf, type Tree } from '../bands/band.ts';
import type { LoadedConfig } from '../config/load.ts';
import { gitIn, records } from '../git/git.ts';
import { commandWords } from '../harness/command-words.ts';
import { spoiledCopy } from '../harness/side.ts';
import { onlyInstalls } from '../harness/trees/dependencies.ts';
import { UnfitTree } from '../harness/unfit-tree.ts';
import { Fault, orFault, type Problem } from '../shared/fault.ts';
import { folderMatcher } from '../shared/globs.ts';
import { listed } from '../shared/lists.ts';
import { wordsOfCommand } from '../shared/shell.ts';
import { chooseTables, isTable } from '../tables/load.ts';
import { isProgramText } from '../tables/source-code.ts';
import { changedInputs, changedPaths } from './inputs.ts';
import type { Project } from './project.ts';
import type { Sides } from './sides.ts';
import { attempt, type Playable, readsAny, withUnreadable } from './spoiled.ts';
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

interface Proving {
  project: Project;
  sides: Sides;
  stage: Stage;
  head: Playable;
  /** The tables that the game is meant to read. */
  watched: string[];
  /** What the change edits of those, and of the files that are no tables. */
  changed: { tables: string[]; others: string[] };
}

const builtFile = /(^|\/)(dist|build|out|generated)\/|(^|[/.])(bundle|gen|generated)\.\w+$/;
const ofOthers = /(^|\/)(vendor|third[-_]?party|node_modules)\//;

/**
 * Throws if the head's runs would not show the change, and marks the trees whose runs may be stored. `isForLater`
 * asks for a proof although nothing changed, for the copies or the changes that are still to come.
 */
export async function proveTrees(
  project: Project,
  sides: Sides,
  stage: Stage,
  trees: { head: Tree; base?: Tree },
  options: { seed?: number; only?: string; maxRuns?: number; isForLater?: boolean },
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
  const playsOwn = async (game: Playable, files: readonly string[]): Promise<boolean> =>
    files.length === 0 || (await game.tree.game.isProven()) || readsAny(stage, game, files);

  if (!(await playsOwn(head, watched))) return edited.size === 0 ? {} : withNoTableRead(proving);
  await refuseOtherCopies(proving);
  const elsewhere = await codeFromElsewhere(proving);
  if (elsewhere) return { baseFault: new UnfitTree(elsewhere), unstored: `No run was stored. ${elsewhere.message}` };
  await trees.head.game.keepRuns(true);

  const { base } = sides;
  if (!base || !trees.base) return {};
  const ofBase = orFault(() => playable(base, trees.base!, base.loaded ?? sides.loaded, options));
  const game = ofBase instanceof Fault ? { ...head, version: base, tree: trees.base } : ofBase;
  // One scenario that the base cannot play leaves it the others.
  const lenient = { ...game, subjects: [], others: [...game.subjects, ...game.others] };
  // A file that only the head lists as a table may be one that the base never read.
  const ownTables = chooseTables(base.snapshot.paths, (base.loaded ?? sides.loaded).config.tables ?? []).chosen;
  const isProven = await attempt(
    playsOwn(
      lenient,
      watchedTables(base, sides).filter((file) => ownTables.has(file)),
    ),
  );
  if (isProven === true) await trees.base.game.keepRuns(true);
  const message = 'It reads none of its own tables, so its runs do not show its values.';
  return { baseFault: isProven instanceof Fault ? isProven : isProven ? undefined : new Fault({ message }) };
}

function watchedTables({ tables }: Version, { loaded }: Sides): string[] {
  const isIgnored = folderMatcher(loaded.config.harness?.ignore ?? []);
  return tables.map(({ file }) => file).filter((file) => !isIgnored(file));
}

function playable(
  version: Version,
  tree: Tree,
  loaded: LoadedConfig,
  options: { seed?: number; only?: string; maxRuns?: number; restored?: string[] },
): Playable {
  const { bands, maxRuns } = planSuite(loaded, version.tables, options);
  const isChosen = idMatcher(options.only);
  const judged = bands.filter(({ id }) => isChosen(id) && !options.restored?.includes(id.replace(/\[[^\]]*\]/, '')));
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

function unread({ loaded }: Sides, message: string, files: readonly string[]): Problem {
  const fix =
    'If the game plays built files, such as a committed bundle, set harness.build to the command that makes them. ' +
    'If it loads them by an absolute path or from an installed copy, make it load them from the folder that it runs in. ' +
    `If no run is meant to read ${files.length > 1 ? 'them' : 'it'}, list ${listed(files, 3)} in harness.ignore.`;
  return { ...loaded.locate('harness'), message, fix };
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

/**
 * Reading one table from its own tree does not show that a game reads the changed files from there. Most that it does
 * not read are simply not covered, so they are refused only where it has a way to another copy of them.
 */
async function refuseOtherCopies(proving: Proving): Promise<void> {
  const { sides, stage, head, watched, changed } = proving;
  const code = changed.others.filter(isProgramText);
  const tables = watched.length > 1 ? changed.tables.map((file) => [file]) : [];
  if (tables.length + code.length === 0) return;
  const bundle = await playedBundle(proving);
  const doubtful = code.length > 0 && bundle ? [...tables, code] : tables;
  const [wayOut] = bundle ? [bundle] : doubtful.length > 0 ? await waysOut(proving) : [];
  for (const files of wayOut ? doubtful : []) {
    if (await readsAny(stage, head, files)) continue;
    const message = `${listed(files, 3)} changed, but the game does not read its own copy, and may get another through ${wayOut}.`;
    throw new Fault(unread(sides, message, files));
  }
}

/**
 * A program that was built or installed beforehand, as by `go install`, may read its tables from the tree and still
 * be the same program for head and base.
 */
async function codeFromElsewhere(proving: Proving): Promise<Problem | undefined> {
  const { sides, stage, head, changed } = proving;
  const { snapshot, tables } = sides.head;
  const code = changed.others.filter(isProgramText);
  if (code.length === 0 || (await isBuiltAnew(sides))) return undefined;
  const { module, process, command, cwd = '.' } = sides.loaded.config.harness ?? {};
  const words = await commandWords(snapshot, process ?? command ?? '', cwd);
  const named = new Set([module, ...words.map((word) => posix.join(cwd, word))]);
  const all = snapshot.paths.filter((path) => isProgramText(path) && !tables.some(({ file }) => file === path));
  const startsInTree = all.some((path) => named.has(path) && !path.endsWith('.sh'));
  if (startsInTree && (await waysOut(proving)).length === 0) return undefined;
  const rest = all.filter((path) => !named.has(path));
  if (await readsAny(stage, head, [...new Set([...rest, ...code])])) return undefined;
  return unread(sides, `${listed(code, 3)} changed, but the game reads none of its source from its own tree.`, code);
}

async function isBuiltAnew({ loaded, head }: Sides): Promise<boolean> {
  const { build, setup } = loaded.config.harness ?? {};
  return !!build || (!!setup && !(await onlyInstalls(setup, head.snapshot)));
}

/** Committed output that the game plays, and that neither a build nor this change made anew. */
async function playedBundle({ sides, stage, head, changed }: Proving): Promise<string | undefined> {
  const { snapshot, tables } = sides.head;
  const isBuilt = (path: string): boolean =>
    builtFile.test(path) &&
    !ofOthers.test(path) &&
    (isProgramText(path) || isTable(path)) &&
    !tables.some(({ file }) => file === path);
  if ((await isBuiltAnew(sides)) || changed.others.some(isBuilt)) return undefined;
  const built = snapshot.paths.filter(isBuilt);
  return built.length > 0 && (await readsAny(stage, head, built)) ? `built files such as ${built[0]}` : undefined;
}

async function waysOut({ project: { repo, root, env }, head }: Proving): Promise<string[]> {
  const sourceWith = async (pattern: string): Promise<string[]> => {
    const search = ['grep', '--untracked', '-IlzE', '-e', pattern, '--', ':!node_modules'];
    return records((repo && (await gitIn(root, env).maybe(search))) ?? '').filter(isProgramText);
  };
  // A short path such as /app must not match src/app.
  const writing = sourceWith(`(^|[^[:alnum:]_.-])${root.replace(/[^\w/-]/g, '.')}[/"']`);
  const [{ programs, variables }, files] = await Promise.all([head.tree.game.waysOut(), writing]);
  // A variable that no source names is a toolchain's, such as VIRTUAL_ENV.
  const named = await Promise.all(variables.map(async (name) => ((await sourceWith(name)).length > 0 ? [name] : [])));
  return [
    ...programs.map((path) => `the program ${path}, which git ignores`),
    ...named.flat().map((name) => `the variable ${name}, which leads to files that git ignores`),
    ...files.map((file) => `the checkout's path, which is written in ${file}`),
  ];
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
