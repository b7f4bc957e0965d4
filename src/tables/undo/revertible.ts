import { Fault } from '../../shared/fault.ts';
import { groupBy } from '../../shared/group-by.ts';
import type { Change } from '../change.ts';
import { changeKey } from '../diff/differences.ts';
import { differencesFor, fileOf, isSure, revertChanges } from '../revert.ts';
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
  const works = async (group: readonly Change[]): Promise<boolean> => {
    try {
      await revertChanges(before, after, group);
      return true;
    } catch (error) {
      if (error instanceof Fault) return false;
      throw error;
    }
  };

  const wanted = new Set(changes.map(changeKey));
  const differences = differencesFor(before, after).filter(({ change }) => wanted.has(changeKey(change)));
  const stuck = new Set<string>();
  for (const [file, own] of groupBy(differences, fileOf)) {
    const doubtful = own.filter((difference) => !isSure(difference)).map(({ change }) => change);
    const size = (after.find((table) => table.file === file) ?? before.find((table) => table.file === file))?.bytes
      .length;
    const most = Math.ceil(doubtful.length / Math.max(leastGroups, charactersPerFile / (size || 1)));
    let splits = 0;
    const sift = async (group: Change[]): Promise<void> => {
      if (group.length === 0 || (group.length <= most && (await works(group)))) return;
      if (group.length === 1 || (group.length <= most && ++splits > mostSplits)) {
        for (const change of group) stuck.add(changeKey(change));
        return;
      }
      await sift(group.slice(0, group.length >> 1));
      await sift(group.slice(group.length >> 1));
    };
    await sift(doubtful);
    const rest = own.map(({ change }) => change).filter((change) => !stuck.has(changeKey(change)));
    if (doubtful.length > 0 && rest.length > 1 && !(await works(rest)))
      for (const change of doubtful) stuck.add(changeKey(change));
  }
  return changes.filter((change) => !stuck.has(changeKey(change)));
}
