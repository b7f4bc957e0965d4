import { cpSync, existsSync } from 'node:fs';
import { records } from './git.ts';
import type { Snapshot } from './snapshot.ts';
import type { Store } from './store.ts';
import { treeSnapshot } from './tree.ts';

export type WorkingTree = Snapshot & { uncommitted: boolean };

/** Stages everything into a copy of the index, so that the snapshot stays as it is while the user edits on. */
export async function workingTree(store: Store): Promise<WorkingTree> {
  const index = store.temporary('index');
  // Git compares the index's time with each file's to tell which it must read again.
  if (existsSync(store.index)) cpSync(store.index, index, { preserveTimestamps: true });
  const git = store.git.with({ env: { GIT_INDEX_FILE: index } });

  const listing = ['ls-files', '-z', '--modified', '--others', '--exclude-standard', '--exclude=node_modules'];
  // A name that ends in a slash is another repository, cloned inside this one and no part of it.
  const touched = new Set(records(await git.briskly(listing)).filter((path) => !path.endsWith('/')));
  if (touched.size > 0) {
    const update = ['update-index', '--verbose', '--add', '--remove', '--replace', '-z', '--stdin'];
    // Tracked files are listed last. Taking them first lets a folder replace a file of the same name.
    await git.text(update, [...touched].reverse().join('\0') + '\0');
  }
  const [tree, committed] = await Promise.all([
    git.text(['write-tree']),
    git.maybe(['rev-parse', '--verify', 'HEAD^{tree}']),
  ]);

  let uncommitted = tree !== committed;
  const openSubmodule = async (nested: Store): Promise<Snapshot> => {
    const inner = await workingTree(nested);
    uncommitted ||= inner.uncommitted;
    return inner;
  };
  const snapshot = await treeSnapshot(store, tree, openSubmodule);
  return Object.assign(snapshot, { uncommitted });
}
