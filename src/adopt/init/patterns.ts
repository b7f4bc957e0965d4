import { posix } from 'node:path';
import { isSource } from '../../tables/source-code.ts';
import type { Rating } from './likelihood.ts';
import type { FoundTables } from './result.ts';

/** The share of a folder's files that must be likely tables for the rest to be taken with them. */
const mostOfThem = 0.7;

/** The globs that cover a file, widest first, each with the test of what it covers. */
function globsFor(file: string, top: string): [glob: string, covers: (path: string) => boolean][] {
  const { dir, ext } = posix.parse(file);
  const parts = dir.split('/');
  const folders = parts.map((_, depth) => `${parts.slice(0, depth + 1).join('/')}/`);
  const under = (folder: string, path: string): boolean => path.startsWith(folder) && path.toLowerCase().endsWith(ext);
  if (`${dir}/`.length <= (top.length || 1) || /[*?[\]{}()!+@\\|]/.test(dir)) return [];
  return [
    ...folders
      .filter((folder) => folder.length > top.length)
      .map((folder): [string, (path: string) => boolean] => [`${folder}**/*${ext}`, (path) => under(folder, path)]),
    [`${dir}/*${ext}`, (path) => under(`${dir}/`, path) && posix.dirname(path) === dir],
  ];
}

/** Names a folder of tables by a glob, so that the next table added to it is covered. `rated` holds the sound files. */
export function patternsFor(
  rated: Map<string, Rating>,
  paths: readonly string[],
  top: string,
): Map<FoundTables, string[]> {
  const isLikely = (path: string): boolean => rated.get(path)?.likelihood === 'likely';
  const tried = new Map<string, string[] | undefined>();
  const filesOf = (glob: string, covers: (path: string) => boolean): string[] | undefined => {
    const files = paths.filter(covers);
    // A deep glob is for tables that lie in several folders below this one.
    const [folder = '', deep] = glob.split('**');
    const branches = new Set(files.map((path) => /^[^/]*\//.exec(path.slice(folder.length))?.[0]));
    const isWhole = files.length > 1 && files.every((path) => rated.has(path)) && (!deep || branches.size > 1);
    const least = isSource(glob) ? 1 : mostOfThem;
    return isWhole && files.filter(isLikely).length >= least * files.length ? files : undefined;
  };
  const patterns = new Map<FoundTables, string[]>();
  const covered = new Set<string>();
  for (const file of [...rated.keys()].filter(isLikely).sort()) {
    if (covered.has(file)) continue;
    const [glob] =
      globsFor(file, top).find(([glob, covers]) => {
        if (!tried.has(glob)) tried.set(glob, filesOf(glob, covers));
        return tried.get(glob)?.includes(file);
      }) ?? [];
    const files = (glob && tried.get(glob)) || [file];
    for (const path of files) covered.add(path);
    const numbers = files.reduce((sum, path) => sum + rated.get(path)!.numbers, 0);
    // A leading ! would drop files, not name one.
    patterns.set({ pattern: glob ?? file.replace(/^!/, './!'), files: files.length, numbers }, files);
  }
  return patterns;
}
