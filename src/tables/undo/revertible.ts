import { Fault } from '../../shared/fault.ts';
import type { Change } from '../change.ts';
import { changeKey, type Located } from '../diff/differences.ts';
import { byFile, type FileDiff, isSure, revertFile } from '../revert.ts';
import type { Table } from '../tree.ts';

/** Each try parses the file again, so the changes to a large one are tried in groups. */
const charactersPerFile = 1_000_000;
const leastGroups = 2;
const mostSplits = 12;

/** The changes that can be undone exactly, each apart from the others and all together. */
export async function revertible(
  before: readonly Table[],
  after: readonly Table[],
  changes: readonly Change[],
): Promise<Change[]> {
  const stuck = new Set<string>();
  for (const diff of byFile(before, after, changes)) {
    for (const { change } of await stuckIn(diff)) stuck.add(changeKey(change));
  }
  return changes.filter((change) => !stuck.has(changeKey(change)));
}

async function stuckIn(diff: FileDiff): Promise<Iterable<Located>> {
  const works = async (own: Located[]): Promise<boolean> => {
    try {
      await revertFile({ ...diff, own });
      return true;
    } catch (error) {
      if (error instanceof Fault) return false;
      throw error;
    }
  };

  const doubtful = diff.own.filter((difference) => !isSure(difference));
  const size = (diff.fresh ?? diff.old)?.bytes.length || 1;
  const most = Math.ceil(doubtful.length / Math.max(leastGroups, charactersPerFile / size));
  const stuck = new Set<Located>();
  let splits = 0;
  const sift = async (group: Located[]): Promise<void> => {
    if (group.length === 0 || (group.length <= most && (await works(group)))) return;
    if (group.length === 1 || (group.length <= most && ++splits > mostSplits)) {
      for (const difference of group) stuck.add(difference);
      return;
    }
    await sift(group.slice(0, group.length >> 1));
    await sift(group.slice(group.length >> 1));
  };
  await sift(doubtful);
  const rest = diff.own.filter((difference) => !stuck.has(difference));
  return doubtful.length > 0 && rest.length > 1 && !(await works(rest)) ? doubtful : stuck;
}
