import { existsSync } from 'node:fs';
import { chmod, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { folderSnapshot } from '../git/folder.ts';
import { Fault, messageOf } from '../shared/fault.ts';
import type { Files } from '../shared/files.ts';
import { parseAddress, parseAssignment } from '../tables/address.ts';
import type { Change } from '../tables/change.ts';
import { diffTables } from '../tables/diff.ts';
import { editTables } from '../tables/edit.ts';
import { loadTables, readTable } from '../tables/load.ts';
import type { Table } from '../tables/tree.ts';
import type { ProjectOptions } from './options.ts';
import { readNamed } from './paths.ts';
import { loadConfig, withCheckout } from './project.ts';

/** Edits values in the user's own files. Either every assignment is made, or none. */
export function setValues(assignments: readonly string[], options: ProjectOptions = {}): Promise<Change[]> {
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
    const onDisk = (paths: readonly string[]): Files => ({
      paths,
      read: (file) => readNamed(cwd, pathOf(file), 'table'),
      size: async (file) => (await stat(pathOf(file))).size,
    });
    const listed = specs.length === 0 ? [] : (await (repo ? repo.workingTree() : folderSnapshot(root))).paths;
    const own = named.filter((file) => file !== undefined).filter((file) => existsSync(pathOf(file)));
    const missing = named.find((file) => file !== undefined && !own.includes(file));
    if (specs.length === 0 && missing !== undefined) {
      throw new Fault({ file: missing, message: `${missing} does not exist.`, fix: 'Check the path.' });
    }
    const paths = own.length === named.length ? own : [...listed, ...own];
    const { tables, unreadable } = await loadTables(onDisk([...new Set(paths)]), [...specs, ...own]);
    if (unreadable.length > 0) throw new Fault(unreadable);

    const edited = await editTables(tables, edits);
    const before = tables.filter(({ file }) => edited.has(file)).map(unfiltered);
    const after = await Promise.all(before.map(({ file, options }) => readTable(file, edited.get(file)!, options)));
    await replaceFiles(before, edited, pathOf);
    return diffTables(before, after).changes;
  });
}

/** A value that the diff ignores is still reported as set. */
function unfiltered(table: Table): Table {
  return table.options.ignore ? { ...table, options: { ...table.options, ignore: undefined } } : table;
}

/** Each file is written beside itself first, so that a full disk cannot leave half a table. */
async function replaceFiles(
  tables: Table[],
  edited: Map<string, Uint8Array>,
  pathOf: (file: string) => string,
): Promise<void> {
  const workbook = tables.find(({ format }) => format === 'xlsx');
  if (workbook) {
    const message = `${workbook.file} is a workbook, whose formulas would not be worked out again.`;
    throw new Fault({
      file: workbook.file,
      message,
      fix: 'Edit it in a spreadsheet program, or try the value with `check --set`.',
    });
  }
  for (const [file, bytes] of edited) {
    try {
      const path = await realpath(pathOf(file));
      const draft = `${path}.${process.pid}.tmp`;
      await writeFile(draft, bytes);
      await chmod(draft, (await stat(path)).mode);
      await rename(draft, path);
    } catch (error) {
      throw new Fault({
        file,
        message: `${file} cannot be written: ${messageOf(error)}`,
        fix: 'Check its permissions.',
      });
    }
  }
}
