import { draftNotes } from '../../notes/draft.ts';
import { Fault } from '../../shared/fault.ts';
import { commandLine } from '../../shared/shell.ts';
import { editAt, editedTables, fitsPatch, patchBetween } from '../../tune/patch.ts';
import type { TuneEdit } from '../../tune/result.ts';
import { editsOf, type Setting } from '../../tune/setting.ts';
import { diffOf } from '../passes/tables.ts';
import { type Project, withProject } from '../project.ts';
import { setValues } from '../set.ts';
import type { Sides } from '../sides.ts';
import type { Brief } from './brief.ts';
import type { Journal } from './journal.ts';
import { withEdits } from './workshop.ts';

const assignmentOf = ({ address, after }: TuneEdit): string => `${address}=${after}`;

/** Puts a confirmed setting into the result, as edits, a patch and notes. */
export async function writeUp(
  { head, base, loaded }: Sides,
  brief: Brief,
  setting: Setting,
  journal: Journal,
): Promise<void> {
  const { result } = journal;
  const tuned = await withEdits(brief.start, editsOf(setting));
  const made = [...brief.given, ...[...setting.keys()].map(({ address }) => ({ address, source: 'knob' as const }))];
  result.edits = made
    .map(({ address, source }) => ({ ...editAt(head.tables, tuned.tables, address), source, effects: [] }))
    .filter(({ before, after }) => before !== after)
    .sort((a, b) => a.file.localeCompare(b.file, 'en') || a.line - b.line);
  result.patch = patchBetween(head.tables, tuned.tables);

  // Players never saw the head, so a value that the change had moved already is noted from the base's.
  const diff = diffOf(base ?? head, tuned);
  const changes = diff.changes.filter(({ address }) => result.edits.some((edit) => edit.address === address));
  result.notes = draftNotes({ ...diff, changes, config: loaded.config.notes }, 'bullets');

  for (const [{ file, format }] of editedTables(head.tables, tuned.tables).filter((pair) => !pair.every(fitsPatch))) {
    const sets = result.edits.filter((edit) => edit.file === file).map(assignmentOf);
    const how =
      format === 'xlsx'
        ? 'Make its edits in a spreadsheet program.'
        : `Run: ${commandLine(['balance-gate', 'set', ...sets])}`;
    journal.remark(`${file} is not UTF-8 text, so the patch leaves it out. ${how}`);
  }
}

/** Writes the edits to the user's files, unless a table is no longer the one that they were measured on. */
export async function applyEdits(project: Project, { head }: Sides, edits: TuneEdit[], config?: string): Promise<void> {
  const options = { cwd: project.cwd, env: project.env, config };
  // Read as the head was, since git may convert line ends on the way.
  const check = (): Promise<void> =>
    withProject(options, async ({ workingTree }) => {
      for (const { file, bytes } of head.tables) {
        const exists = workingTree.contentId(file) !== undefined;
        if (exists && Buffer.compare(await workingTree.read(file), bytes) === 0) continue;
        throw new Fault({ file, message: `${file} changed while tune was playing.`, fix: 'Run it again.' });
      }
    });
  const files = head.tables.map(({ file }) => file);
  await setValues(edits.map(assignmentOf), { ...options, premise: { files, check } });
}
