import { Fault } from '../shared/fault.ts';
import type { Change } from './change.ts';
import { changeKey, differencesOf } from './diff/differences.ts';
import { isValueSpot } from './find.ts';
import type { Table } from './tree.ts';
import { writeValues } from './write.ts';

export function canRevert(change: Change): boolean {
  return change.kind === 'changed' && change.field !== '' && change.before !== undefined && change.after !== undefined;
}

export async function revertChanges(
  before: readonly Table[],
  after: readonly Table[],
  changes: readonly Change[],
): Promise<Map<string, Uint8Array | null>> {
  const wanted = new Set(changes.map(changeKey));
  const chosen = differencesOf(before, after).filter(({ change }) => wanted.has(changeKey(change)));
  const files = new Map<string, Uint8Array | null>();
  for (const table of after) {
    const writes = chosen
      .filter(({ change }) => change.file === table.file)
      .map(({ before: old, after: fresh, change }) => {
        if (isValueSpot(old) && isValueSpot(fresh)) return { node: fresh.node, value: old.node.value };
        throw new Fault({ file: change.file, line: change.line, message: `${change.address} cannot be undone alone.` });
      });
    if (writes.length > 0) files.set(table.file, await writeValues(table, writes));
  }
  return files;
}
