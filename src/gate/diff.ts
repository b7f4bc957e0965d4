import type { Report } from '../report/report.ts';
import { Filling } from './filling.ts';
import type { DiffOptions } from './options.ts';
import { readPair } from './pair.ts';
import { namedNotes, notesPass } from './passes/notes.ts';
import { tablesPass } from './passes/tables.ts';
import { rulingBy } from './verdict.ts';

/** The table diff and note check of two files or two folders. It never rejects: a fault gives the verdict `error`. */
export function diff(oldPath: string, newPath: string, options: DiffOptions = {}): Promise<Report> {
  const filling = new Filling('diff');
  const { cwd = '.', notes } = options;
  Object.assign(filling.report.method, { base: { ref: oldPath }, head: { ref: newPath }, config: options.config });
  return filling.complete(async () => {
    const { before, after, files, config } = await readPair(oldPath, newPath, options);
    const sources = notes === undefined ? [] : [await namedNotes(cwd, notes)];
    filling.ruling = rulingBy(config?.rules, after.tables);
    const tableDiff = await tablesPass(filling, after, before, { files });
    if (tableDiff) notesPass(filling, tableDiff, sources, config?.notes);
  });
}
