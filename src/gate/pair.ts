import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { Config } from '../config/schema.ts';
import { folderSnapshot } from '../git/folder.ts';
import { Fault } from '../shared/fault.ts';
import type { Files } from '../shared/files.ts';
import { globMatcher } from '../shared/globs.ts';
import { pathIn } from '../shared/paths.ts';
import { isTable, loadTables } from '../tables/load.ts';
import { changedPaths } from './inputs.ts';
import type { DiffOptions } from './options.ts';
import { readNamed } from './paths.ts';
import type { Version } from './version.ts';

type Read = Pick<Version, 'tables' | 'unreadable'>;

// What package managers and editors write is no balance, and is often large.
const toolFiles =
  /(^|\/)(\.[^/]+\/|(package(-lock)?|[tj]sconfig[^/]*|composer|deno)\.json$|pnpm-[^/]*\.yaml$|(Cargo|pyproject)\.toml$|targets\/gate\.)/;

export interface Pair {
  before: Read;
  after: Read;
  files?: Files;
  config?: Config;
}

/** The tables of two files or two folders, with no git. */
export async function readPair(oldPath: string, newPath: string, options: DiffOptions): Promise<Pair> {
  const cwd = resolve(options.cwd ?? '.');
  const config = options.config === undefined ? undefined : await namedConfig(cwd, options.config);
  const [oldIsFolder, newIsFolder] = await Promise.all([oldPath, newPath].map((path) => isFolder(cwd, path)));
  if (oldIsFolder !== newIsFolder) {
    throw new Fault({
      message: `Only one of ${oldPath} and ${newPath} is a folder.`,
      fix: 'Name two files or two folders.',
    });
  }
  const pair = await (newIsFolder ? readFolders : readFiles)(cwd, oldPath, newPath, config);
  // With nothing else to judge, an old side that cannot be read leaves no diff at all.
  const lost = pair.before.unreadable.map((problem) => ({
    ...problem,
    file: oldIsFolder ? `${oldPath.replace(/\/$/, '')}/${problem.file}` : oldPath,
  }));
  if (lost.length > 0 && pair.after.unreadable.length === 0) throw new Fault(lost);
  return { ...pair, config };
}

/** Loaded only when asked for: the schema and git take longer to start than most diffs take. */
async function namedConfig(cwd: string, path: string): Promise<Config> {
  const { loadConfig } = await import('./project.ts');
  return (await loadConfig(cwd, resolve(cwd, path))).config;
}

async function isFolder(cwd: string, path: string): Promise<boolean> {
  const found = await stat(resolve(cwd, path)).catch(() => undefined);
  if (!found) throw new Fault({ file: path, message: `${path} does not exist.`, fix: 'Check the path.' });
  return found.isDirectory();
}

async function readFolders(cwd: string, oldPath: string, newPath: string, config?: Config): Promise<Pair> {
  const [olds, news] = [await folderSnapshot(resolve(cwd, oldPath)), await folderSnapshot(resolve(cwd, newPath))];
  const isBalance = (path: string): boolean => isTable(path) && !toolFiles.test(path);
  const specs = config?.tables ?? [...new Set([...olds.paths, ...news.paths])].filter(isBalance);
  const [before, after] = [await loadTables(olds, specs), await loadTables(news, specs)];
  if ([before, after].every(({ tables, unreadable }) => tables.length + unreadable.length === 0)) {
    const fix = 'Name folders that hold tables, or list them under "tables" in a config and pass --config.';
    throw new Fault({ message: `There are no tables in ${oldPath} or ${newPath}.`, fix });
  }
  if (config?.tables) return { before, after, files: news };
  // Nobody named these files as tables, so one that cannot be read matters only if it changed.
  const changed = new Set(changedPaths(olds, news));
  const [was, now] = [before, after].map(({ tables, unreadable }) => ({
    tables,
    unreadable: unreadable.filter(({ file = '' }) => changed.has(file)),
  }));
  return { before: was!, after: now!, files: news };
}

/** Both are read under one name, so that they pair up. As a git difftool, one of them may be /dev/null. */
async function readFiles(cwd: string, oldPath: string, newPath: string, config?: Config): Promise<Pair> {
  const isNothing = (path: string): boolean => /^(\/dev\/null|nul)$/i.test(path);
  const path = resolve(cwd, isNothing(newPath) || (!isTable(newPath) && isTable(oldPath)) ? oldPath : newPath);
  const name = pathIn(cwd, path).startsWith('../') ? basename(path) : pathIn(cwd, path);
  const options = (config?.tables ?? []).flatMap((spec) =>
    typeof spec === 'object' && (globMatcher([spec.files])(name) || globMatcher([basename(spec.files)])(basename(name)))
      ? [{ ...spec, files: name }]
      : [],
  );
  const read = (from: string): Promise<Read> => {
    const files: Files = {
      paths: isNothing(from) ? [] : [name],
      read: () => readNamed(cwd, from, 'table'),
      size: async () => (await stat(resolve(cwd, from))).size,
    };
    return loadTables(files, [name, ...options]);
  };
  return { before: await read(oldPath), after: await read(newPath), files: config && (await folderSnapshot(cwd)) };
}
