import { existsSync, statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { folderSnapshot } from '../git/folder.ts';
import { Fault } from '../shared/fault.ts';
import { parseAddress, parseAssignment } from '../tables/address.ts';
import type { Change } from '../tables/change.ts';
import { diffTables } from '../tables/diff.ts';
import { editTables } from '../tables/edit.ts';
import { loadTables, readTable } from '../tables/load.ts';
import type { Table } from '../tables/tree.ts';
import { isLockFile } from './folder-lock.ts';
import type { ProjectOptions } from './options.ts';
import { loadConfig, withCheckout } from './project.ts';
import { rewriteFiles } from './rewrite.ts';

export interface SetOptions extends ProjectOptions {
  allowFormulas?: boolean;
  /** Files that the edits rest on. Nothing is written unless `check` passes and they stay as it found them. */
  premise?: { files: readonly string[]; check(): Promise<void> };
}

/** Edits values in the user's own files. Either every assignment is made, or none. */
export function setValues(assignments: readonly string[], options: SetOptions = {}): Promise<Change[]> {
  const { allowFormulas, premise } = options;
  const edits = assignments.map(parseAssignment);
  const named = edits.map(({ address }) => parseAddress(address).file);
  return withCheckout(options, async ({ root, cwd, repo, configPath }) => {
    const specs = configPath === undefined ? [] : ((await loadConfig(root, configPath)).config.tables ?? []);
    if (specs.length === 0 && named.includes(undefined)) {
      const fix = 'Put the file before the path, as in data/enemies.csv:Ghoul.damage=14.';
      throw new Fault({ message: 'No config lists the tables, so an address must name its file.', fix });
    }
    // Reports give paths from the root, while someone with no config means the folder that they are in.
    const pathOf = (file: string): string =>
      resolve(
        specs.length > 0 && existsSync(resolve(root, file)) ? root : existsSync(resolve(cwd, file)) ? cwd : root,
        file,
      );
    const own = named.filter((file) => file !== undefined).filter((file) => existsSync(pathOf(file)));
    const missing = named.find((file) => file !== undefined && !own.includes(file));
    if (specs.length === 0 && missing !== undefined) {
      throw new Fault({ file: missing, message: `${missing} does not exist.`, fix: 'Check the path.' });
    }
    const listed = own.length === named.length ? [] : (await (repo ? repo.workingTree() : folderSnapshot(root))).paths;
    const paths = [...new Set([...listed.filter((path) => !isLockFile(path)), ...own])];
    const size = async (file: string): Promise<number> => (await stat(pathOf(file))).size;

    return rewriteFiles(pathOf, async (read) => {
      const watched = premise?.files.filter((file) => existsSync(pathOf(file))) ?? [];
      // Read before the check, so that a save at any later moment is noticed.
      for (const file of watched) await read(file);
      await premise?.check();
      const { tables, unreadable } = await loadTables({ paths, read, size }, [...specs, ...own]);
      if (unreadable.length > 0) throw new Fault(unreadable);

      const edited = await editTables(tables, edits, { refuseFormulas: !allowFormulas, writtenAs: firstName(pathOf) });
      const before = tables.filter(({ file }) => edited.has(file)).map(unfiltered);
      before.forEach(refuseWorkbook);
      const after = await Promise.all(before.map(({ file, options }) => readTable(file, edited.get(file)!, options)));
      return { edited, watched, result: diffTables(before, after).changes };
    });
  });
}

/** Links give one file several names. Written once for each name, it would keep only the last one's edits. */
function firstName(pathOf: (file: string) => string): (table: Table) => Table {
  const firsts = new Map<string, Table>();
  return (table) => {
    const stats = statSync(pathOf(table.file), { bigint: true, throwIfNoEntry: false });
    // Some network drives number every file 0.
    const id = stats?.ino ? `${stats.dev}:${stats.ino}` : table.file;
    const first = firsts.get(id) ?? table;
    firsts.set(id, first);
    if (first.format === table.format && first.text === table.text) return first;
    const message = `${first.file} and ${table.file} are one file, read in two different ways.`;
    throw new Fault({ file: table.file, message, fix: 'Use one of the names in every address.' });
  };
}

/** A value that the diff ignores is still reported as set. */
function unfiltered(table: Table): Table {
  return table.options.ignore ? { ...table, options: { ...table.options, ignore: undefined } } : table;
}

function refuseWorkbook({ file, format }: Table): void {
  if (format !== 'xlsx') return;
  const message = `${file} is a workbook, whose formulas would not be worked out again.`;
  throw new Fault({ file, message, fix: 'Edit it in a spreadsheet program, or try the value with `check --set`.' });
}
