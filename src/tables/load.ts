import { posix } from 'node:path';
import type { TableOptions, TableSpec } from '../config/sections/tables.ts';
import { Fault } from '../shared/fault.ts';
import type { Files } from '../shared/files.ts';
import { globMatcher } from '../shared/globs.ts';
import { tidyPath } from '../shared/paths.ts';
import { formatOfExtension } from './formats/index.ts';
import { withTable } from './limits.ts';
import { checkFileSize, readTable, type TableProblem } from './read.ts';
import type { Table } from './tree.ts';
import { weightless } from './weight.ts';

export { readTable };

export function isTable(path: string): boolean {
  return formatOfExtension(path) !== undefined;
}

/** The paths that a file, folder or glob stands for. */
function matching(paths: readonly string[], written: string, options: TableOptions): string[] {
  const pattern = tidyPath(written).replace(/\/+$/, '');
  if (paths.includes(pattern)) return [pattern];
  const matches = globMatcher([pattern]);
  // `data/*` also takes in pictures and readmes, while `data/*.rul` asks for files of that kind.
  const asksForKind = options.format !== undefined || /\.[^*]+$/.test(posix.basename(pattern));
  return paths.filter((path) => {
    if (/(^|\/)node_modules\//.test(path) && !pattern.includes('node_modules')) return false;
    // Excel's lock files and macOS's resource forks carry their table's extension.
    if (/(^|\/)(~\$|\._)[^/]*$/.test(path)) return false;
    const named = matches(path) || matches(path.replace(/\.\w+$/, (extension) => extension.toLowerCase()));
    return named ? asksForKind || isTable(path) : path.startsWith(`${pattern}/`) && isTable(path);
  });
}

/**
 * The tables among `all` that the specs name. Where several name one file, their options add up and the later one wins.
 * A pattern that starts with `!` drops the files that earlier ones took.
 */
export function chooseTables(
  all: readonly string[],
  specs: readonly (string | TableSpec)[],
): { chosen: Map<string, TableOptions>; unmatched: number[] } {
  const chosen = new Map<string, TableOptions>();
  const unmatched: number[] = [];
  for (const [index, spec] of specs.entries()) {
    const { files: pattern, ...options } = typeof spec === 'string' ? { files: spec } : spec;
    if (pattern.startsWith('!')) {
      for (const path of matching([...chosen.keys()], pattern.slice(1), options)) chosen.delete(path);
      continue;
    }
    const paths = matching(all, pattern, options);
    if (paths.length === 0) unmatched.push(index);
    for (const path of paths) chosen.set(path, combined(chosen.get(path), options));
  }
  return { chosen, unmatched };
}

export async function loadTables(
  files: Files,
  specs: readonly (string | TableSpec)[],
): Promise<{ tables: Table[]; unreadable: TableProblem[]; unmatched: number[] }> {
  const { chosen, unmatched } = chooseTables(files.paths, specs);
  const tables: Table[] = [];
  const unreadable: TableProblem[] = [];
  let taken = weightless;
  for (const [file, options] of chosen) {
    try {
      checkFileSize(file, await files.size(file), options);
      const table = await readTable(file, await files.read(file), options, taken);
      tables.push(table);
      taken = withTable(taken, table.weight);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      unreadable.push(...error.problems.map((problem) => ({ rule: 'tables/unreadable', ...problem, file })));
    }
  }
  return { tables, unreadable, unmatched };
}

function combined(earlier: TableOptions | undefined, later: TableOptions): TableOptions {
  const options = { ...earlier, ...later };
  if (earlier?.ignore && later.ignore) options.ignore = [...earlier.ignore, ...later.ignore];
  if (earlier?.rules && later.rules) options.rules = { ...earlier.rules, ...later.rules };
  return options;
}
