import type { NotesConfig } from '../config/sections/notes.ts';
import { draftNotes } from '../notes/draft.ts';
import { Fault } from '../shared/fault.ts';
import type { Change } from '../tables/change.ts';
import type { ProjectOptions } from './options.ts';
import { readPair } from './pair.ts';
import { diffOf } from './passes/tables.ts';
import { withProject } from './project.ts';
import { readSides } from './sides.ts';

export interface DraftOptions extends ProjectOptions {
  base?: string;
  style: 'bullets' | 'table';
  /** Two files or two folders to compare, in place of the working tree and its base. */
  paths?: [string, string];
}

type Read = Parameters<typeof diffOf>[0];

/** Patch notes for every change in the diff. */
export async function draft(options: DraftOptions): Promise<{ notes: string; changes: Change[] }> {
  const write = (before: Read, after: Read, config?: NotesConfig): { notes: string; changes: Change[] } => {
    const unreadable = [...after.unreadable, ...before.unreadable];
    if (unreadable.length > 0) throw new Fault(unreadable);
    const diff = diffOf(before, after);
    return { notes: draftNotes({ ...diff, config }, options.style), changes: diff.changes };
  };
  if (options.paths) {
    const { before, after, config } = await readPair(...options.paths, options);
    return write(before, after, config?.notes);
  }
  return withProject(options, async (project) => {
    const { head, base = head, loaded } = await readSides(project, options);
    return write(base, head, loaded.config.notes);
  });
}
