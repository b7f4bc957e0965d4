import { existsSync, lstatSync, realpathSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { HarnessConfig } from '../../config/sections/harness.ts';
import type { Snapshot } from '../../git/snapshot.ts';
import { installIsStale } from './installs.ts';
import { manifestsOf, parseManifest, textIn, textOnDisk, wanted } from './manifests.ts';
import { mirror } from './mirror.ts';
import { relinkLocalPackages, reachesWorkspace } from './workspaces.ts';

const nodeLocks = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'yarn.lock', 'bun.lock', 'bun.lockb'];
const pythonLocks = ['uv.lock', 'poetry.lock', 'Pipfile.lock', 'requirements.txt', 'pyproject.toml'];

/** Each dependency folder's name, with the files that say what belongs in it. */
const locksByFolder = new Map([
  ['node_modules', nodeLocks],
  ['.venv', pythonLocks],
  ['venv', pythonLocks],
  ['vendor', ['composer.lock', 'Gemfile.lock', 'go.sum', 'Cargo.lock']],
  ['lua_modules', ['luarocks.lock']],
]);

const nodeInstall = /^(npm (ci|i|install)|(pnpm|bun) (i|install)|yarn( install)?)( +--?[\w=:.-]+)*$/;
const otherInstall =
  /^((python3? -m )?pip3? install( +-[\w-]+)* +-r +\S+|python3? -m venv \S+|bundle install|go mod download|cargo fetch|dotnet restore|composer install)( +--?[\w=:.-]+)*$/;

const stepsOf = (setup: string): string[] => setup.split(/&&|;|\n/).flatMap((step) => step.trim() || []);

/** Whether `setup` only fetches packages, and so cannot have read a table. */
export async function onlyInstalls(setup: string, snapshot: Snapshot): Promise<boolean> {
  const steps = stepsOf(setup);
  if (!steps.every((step) => nodeInstall.test(step) || otherInstall.test(step))) return false;
  if (steps.every((step) => !nodeInstall.test(step) || step.includes('--ignore-scripts'))) return true;
  const hooks = [...(await manifestsOf(snapshot)).values()].flatMap(({ scripts }) =>
    Object.entries(scripts ?? {}).filter(([name]) => /^(pre|post)?(install|prepare)$/.test(name)),
  );
  return hooks.every(([, script]) => /^husky( install)?$/.test(script));
}

function foldersOf(snapshot: Snapshot): Set<string> {
  const folders = new Set(['.']);
  for (const path of snapshot.paths) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  return folders;
}

/** Why the checkout's dependencies in `folder` are not this tree's, if they are not. */
async function mismatch(root: string, snapshot: Snapshot, folder: string, name: string): Promise<string | undefined> {
  for (let at = folder; ; at = posix.dirname(at)) {
    const locks = (locksByFolder.get(name) ?? []).map((lock) => posix.join(at, lock));
    const own = locks.filter((lock) => snapshot.contentId(lock) !== undefined);
    for (const lock of own) {
      const text = await textIn(snapshot, lock);
      if (text !== textOnDisk(join(root, lock))) return `its ${lock} differs from the checkout's`;
      if (installIsStale(join(root, at), posix.basename(lock), text)) {
        return `the checkout's packages were not installed from ${lock} as it is now`;
      }
    }
    if (own.length > 0) return undefined;
    if (at === '.') break;
  }
  const path = posix.join(folder, 'package.json');
  if (name !== 'node_modules' || snapshot.contentId(path) === undefined) return undefined;
  const [ours, theirs] = [await textIn(snapshot, path), textOnDisk(join(root, path))].map(parseManifest);
  return isDeepStrictEqual(wanted(ours!), wanted(theirs!)) ? undefined : `its ${path} asks for other packages`;
}

/** Gives the tree at `dir` those ignored dependency folders of the checkout that match its lockfiles. */
export async function borrowDependencies(
  root: string,
  dir: string,
  snapshot: Snapshot,
  { setup, build, cwd = '.' }: HarnessConfig,
): Promise<{ needsSetup: boolean; advice?: string }> {
  const folders = foldersOf(snapshot);
  const found: string[] = [];
  let refused: string | undefined;
  for (const folder of folders) {
    for (const [name, locks] of locksByFolder) {
      const path = posix.join(folder, name);
      if (folders.has(path) || !existsSync(join(root, path))) continue;
      // Any other `vendor` may be the game's own code, which the change could have added.
      if (name === 'vendor' && !locks.some((lock) => snapshot.contentId(posix.join(folder, lock)))) continue;
      const why = await mismatch(root, snapshot, folder, name);
      if (why) refused ??= `${path} was not borrowed for this tree, since ${why}.`;
      else found.push(path);
      // A link that git tracks would lead writes out of the tree.
      if (lstatSync(join(dir, path), { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(join(dir, path));
    }
  }
  const steps = stepsOf(setup ?? '');
  const installed =
    !refused &&
    found.includes(posix.join(cwd, 'node_modules')) &&
    steps.every((step) => nodeInstall.test(step)) &&
    (await onlyInstalls(setup ?? '', snapshot));
  const needsSetup = steps.length > 0 && !installed;
  const reinstalls = needsSetup && steps.some((step) => nodeInstall.test(step));
  const taken = found.filter((path) => !(reinstalls && path === posix.join(cwd, 'node_modules')));

  const manifests = await manifestsOf(snapshot);
  const homes: [string, string][] = taken.map((path) => [realpathSync(join(root, path)), join(dir, path)]);
  for (const path of taken) {
    // Links are quick, but a script could write through them, and code behind them finds the checkout's own files.
    const copy = needsSetup || !!build || path.endsWith('vendor') || reachesWorkspace(root, path, manifests);
    await mirror(join(root, path), join(dir, path), { root, dir, homes, copy });
  }
  relinkLocalPackages(dir, manifests, folders, taken);
  const advice = `${refused} Set harness.setup to the command that installs it, such as "npm ci".`;
  return { needsSetup, advice: refused && !setup ? advice : undefined };
}
