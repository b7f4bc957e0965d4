import { Fault } from '../shared/fault.ts';
import { groupBy } from '../shared/group-by.ts';
import type { Change } from './change.ts';
import { type Difference, spotOf, wholes } from './diff/compare.ts';
import { changeKey, differencesOf, type Located } from './diff/differences.ts';
import { splice } from './encoding.ts';
import { formatFor } from './formats/index.ts';
import { Grid } from './grid/grid.ts';
import { isCode } from './source-code.ts';
import { addressOf, rootSpot } from './spot.ts';
import type { Table } from './tree.ts';
import { undoInGrid } from './undo/grid.ts';
import { undoInText } from './undo/text.ts';
import { writeFor } from './undo/writes.ts';
import { writeValues } from './write.ts';

/** Whether a difference can be undone without trying: a value in any format, and anything in a CSV or TSV. */
export function isSure(difference: Difference): boolean {
  return (
    writeFor(difference) !== undefined ||
    (difference.after ?? difference.within?.after ?? spotOf(difference)).table.root instanceof Grid
  );
}

function cannotUndo(differences: readonly Difference[]): Fault {
  const spot = spotOf(differences.find((difference) => !writeFor(difference)) ?? (differences[0] as Difference));
  const message = `${addressOf(spot)} cannot be undone apart from the rest of its file.`;
  return new Fault({ file: spot.table.file, line: spot.line, message });
}

async function undo(table: Table, differences: readonly Difference[]): Promise<Uint8Array> {
  const writes = differences.flatMap((difference) => writeFor(difference) ?? []);
  if (writes.length === differences.length) return writeValues(table, writes);
  const { root, format, text } = table;
  if (root instanceof Grid) {
    const undone = undoInGrid(root, differences);
    if (undone === undefined) throw cannotUndo(differences);
    return splice(table, [{ span: [0, text.length], text: undone }]);
  }
  const isText = format !== 'xlsx' && format !== 'csv' && format !== 'tsv';
  const bytes = isText && (await undoInText(table, await formatFor(format), differences));
  if (!bytes) throw cannotUndo(differences);
  return bytes;
}

/** Some of a new or deleted file's rows may have moved there or away, and those stay as they are. */
async function undoFile(table: Table, isNew: boolean, own: readonly Located[]): Promise<Uint8Array | null> {
  const undone = new Set(own.filter((one) => !one.before || !one.after).map(({ change }) => change.address));
  const all = [...wholes(rootSpot(table))];
  const others = all.filter((spot) => !undone.has(addressOf(spot)));
  // The program around a script's rows is no part of them.
  const hasProgram = isCode(table.format) && all[0]?.depth !== 0;
  if (hasProgram && !isNew) throw cannotUndo(own);
  if (others.length === 0 && !hasProgram) return isNew ? null : table.bytes;
  return undo(table, isNew ? own : others.map((spot) => ({ after: spot })));
}

const diffs = new WeakMap<readonly Table[], { before: readonly Table[]; differences: Located[] }>();

/** The search for causes reverts many subsets of one diff. */
function differencesFor(before: readonly Table[], after: readonly Table[]): Located[] {
  const known = diffs.get(after);
  const differences = known?.before === before ? known.differences : differencesOf(before, after);
  diffs.set(after, { before, differences });
  return differences;
}

/** The differences that are undone in one file. A new or deleted file has only one side. */
export interface FileDiff {
  file: string;
  old?: Table;
  fresh?: Table;
  own: Located[];
}

export function byFile(before: readonly Table[], after: readonly Table[], changes: readonly Change[]): FileDiff[] {
  const wanted = new Set(changes.map(changeKey));
  const chosen = differencesFor(before, after).filter(({ change }) => wanted.has(changeKey(change)));
  const [olds, news] = [before, after].map((side) => new Map(side.map((table) => [table.file, table])));
  const files = groupBy(chosen, (one) => (one.after ?? one.within?.after)?.table.file ?? one.change.file);
  return [...files].map(([file, own]) => ({ file, old: olds?.get(file), fresh: news?.get(file), own }));
}

export function revertFile({ old, fresh, own }: FileDiff): Promise<Uint8Array | null> {
  return old && fresh ? undo(fresh, own) : undoFile((old ?? fresh) as Table, !old, own);
}

/**
 * The head's files with just these changes undone. `null` stands for a file that is then gone.
 * Throws a Fault if that cannot be done exactly.
 */
export async function revertChanges(
  before: readonly Table[],
  after: readonly Table[],
  changes: readonly Change[],
): Promise<Map<string, Uint8Array | null>> {
  const files = new Map<string, Uint8Array | null>();
  for (const diff of byFile(before, after, changes)) files.set(diff.file, await revertFile(diff));
  return files;
}
