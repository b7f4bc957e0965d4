import { existsSync, readdirSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative } from 'node:path';
import type { HarnessConfig } from '../config/sections/harness.ts';
import type { Snapshot } from '../git/snapshot.ts';
import { listed } from '../shared/lists.ts';
import { isInside, pathIn } from '../shared/paths.ts';
import { isTable } from '../tables/load.ts';
import { isProgramText } from '../tables/source-code.ts';
import { keyedVariables } from './children/environment.ts';
import { digest } from './digest.ts';
import { fingerprint } from './fingerprint.ts';
import type { WaysOut } from './game.ts';
import { isProgram, type Runtimes } from './runtime.ts';
import type { Store } from './store/store.ts';
import { foldersOf } from './trees/dependencies.ts';

/** A folder that a variable names is read, nearest entries first, until this many are found. */
const mostEntries = 500;
const ofTheSystem = /^(\/usr)?\/s?bin\/|\/(npm|npx|pnpm|yarn)$/;
/** A variable of such a name says where a job writes, and what is there differs in each. */
const namesOutput = /(^|_)(ARTIFACTS?|RESULTS?|REPORTS?|OUT|OUTPUT|LOGS?|COVERAGE)(_|$)/i;

/** What a game's runs depend on outside its tree. It holds no path, so that it is the same on another machine. */
export interface Surroundings {
  /** A digest of each thing, by the name that a message gives it. */
  parts: Record<string, string>;
  key: string;
  waysOut: WaysOut;
}

export async function surroundingsOf(
  snapshot: Snapshot,
  harness: HarnessConfig,
  { root, env, runtimes, store }: { root: string; env: NodeJS.ProcessEnv; runtimes: Runtimes; store: Store },
): Promise<Surroundings> {
  const [node, words, borrowing, python] = await Promise.all([
    runtimes.node(),
    runtimes.words(snapshot, harness),
    runtimes.borrowing(snapshot, harness),
    runtimes.python(snapshot, harness),
  ]);
  const contentOf = (paths: readonly string[], arePackages = false): string =>
    store.onDisk ? fingerprint(store, paths, arePackages) : '';
  const tracked = foldersOf(snapshot);
  const isInTree = (path: string): boolean => {
    const name = pathIn(root, path) || '.';
    const isBorrowed = borrowing.folders.some((folder) => isInside(join(root, folder), path));
    return isBorrowed || (isInside(root, path) && (tracked.has(name) || snapshot.contentId(name) !== undefined));
  };
  const isIgnored = (path: string): boolean => isInside(root, path) && !isInTree(path) && existsSync(path);

  const parts: Record<string, string> = { 'the platform': `${process.platform} ${process.arch}`, Node: node.version };
  const waysOut: WaysOut = { programs: [], variables: [], installed: [] };
  for (const word of words.filter((each) => each !== 'node')) {
    const path = runtimes.find(word);
    if (!path || isInTree(path)) continue;
    const version = await runtimes.versionOf(word);
    if (isIgnored(path) && version === undefined) waysOut.programs.push(relative(root, path));
    if (version === undefined && !ofTheSystem.test(path)) waysOut.installed.push(word);
    parts[`the program ${word.replace(root, '.')}`] = version ?? contentOf([path]);
  }
  for (const [name, value] of keyedVariables(env, harness)) {
    const paths = namesOutput.test(name) ? [] : value.split(delimiter).filter(isAbsolute);
    if (paths.some(isIgnored)) waysOut.variables.push(name);
    const targets = paths.flatMap((path) => (isInTree(path) ? [] : isIgnored(path) ? path : gameFilesAt(path)));
    parts[`the variable ${name}`] = value.replaceAll(root, '.');
    if (targets.length > 0) parts[`the files that ${name} leads to`] = contentOf(targets);
  }
  for (const link of snapshot.outwardLinks ?? [])
    parts[`the files behind the link ${link}`] = contentOf(gameFilesAt(join(root, link)));
  // The rest of a venv holds this machine's paths.
  const whole = borrowing.folders
    .filter((folder) => !folder.endsWith('node_modules'))
    .flatMap((folder) => (folder.endsWith('venv') ? [`${folder}/lib`, `${folder}/Lib`] : folder));
  parts['the installed packages'] = [
    contentOf(borrowing.thirdParty, true),
    contentOf([...whole.map((folder) => join(root, folder)), ...(python?.imported ?? [])]),
    ...(python?.distributions ?? []),
  ].join();
  const sorted = Object.entries(parts).sort(([a], [b]) => (a < b ? -1 : 1));
  // So few bits tell that a value changed, and give away nothing of a password.
  const hinted = sorted.map(([name, value]): [string, string] => [name, digest(value).slice(0, 2)]);
  return { parts: Object.fromEntries(hinted), key: digest(JSON.stringify(sorted)), waysOut };
}

/** What a game may take from a path outside the checkout. The rest could be a whole toolchain, or a log that grows. */
function gameFilesAt(path: string): string[] {
  if (isProgram(path)) return [path];
  const found = [path];
  try {
    for (const each of found) {
      if (found.length > mostEntries) break;
      if (statSync(each).isDirectory())
        found.push(
          ...readdirSync(each)
            .sort()
            .map((name) => join(each, name)),
        );
    }
  } catch {
    // What is missing or closed to the gate is so to the game too.
  }
  return found.filter((each) => isTable(each) || isProgramText(each));
}

/** Why runs that were played in other surroundings are of no use now. */
export function missText(now: Surroundings['parts'], earlier: readonly Surroundings['parts'][]): string | undefined {
  const [names] = earlier
    .map((parts) => Object.keys({ ...parts, ...now }).filter((name) => parts[name] !== now[name]))
    .sort((a, b) => a.length - b.length);
  if (!names) return undefined;
  const what = names.length > 0 ? listed(names, 5) : 'a variable, program or package';
  const hint = names.some((name) => name.startsWith('the variable'))
    ? ' List a variable that the game does not need in harness.env.withhold.'
    : '';
  return `Stored runs were not reused, since ${what} changed.${hint}`;
}
