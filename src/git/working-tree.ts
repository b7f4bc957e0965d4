import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Problem } from '../shared/fault.ts';
import { type Git, records } from './git.ts';
import type { Snapshot } from './snapshot.ts';
import type { Store } from './store.ts';
import { treeSnapshot } from './tree.ts';

export type WorkingTree = Snapshot & {
  uncommitted: boolean;
  /** A pull or a change of branch leaves a submodule where it was, and judging that would hide the change to it. */
  staleSubmodules: Problem[];
};

/** Stages everything into a copy of the index, so that the snapshot stays as it is while the user edits on. */
export async function workingTree(store: Store): Promise<WorkingTree> {
  const index = store.temporary('index');
  // Git compares the index's time with each file's to tell which it must read again.
  if (existsSync(store.index)) cpSync(store.index, index, { preserveTimestamps: true });
  const git = store.git.with({ env: { GIT_INDEX_FILE: index }, config: { 'core.ignoreStat': 'false' } });

  // The last pattern is that of the files which another `set` is writing.
  const skipped = ['--exclude-standard', '--exclude=node_modules', '--exclude=.balance-gate-*'];
  const listTouched = (): Promise<string> => git.briskly(['ls-files', '-z', '--modified', '--others', ...skipped]);
  const [staged, listed] = await Promise.all([git.briskly(['ls-files', '-z', '-v', '--stage']), listTouched()]);
  const entries = records(staged).map((record): Entry => {
    const [tag = '', mode = '', id = ''] = record.split(/[ \t]/, 3);
    return { tag, mode, id, path: record.slice(record.indexOf('\t') + 1) };
  });
  const staleSubmodules = await staleAmong(store, entries);
  const listing = (await unhide(git, store.root, entries)) ? await listTouched() : listed;
  // A name that ends in a slash is another repository, cloned inside this one and no part of it.
  const touched = new Set(records(listing).filter((path) => !path.endsWith('/')));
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
    staleSubmodules.push(...inner.staleSubmodules);
    return inner;
  };
  const snapshot = await treeSnapshot(store, tree, openSubmodule);
  return Object.assign(snapshot, { uncommitted, staleSubmodules });
}

/** A line of the index. Its tag is in lower case under --assume-unchanged, and is S under --skip-worktree. */
interface Entry {
  tag: string;
  mode: string;
  id: string;
  path: string;
}

/** Makes git look at the files that it was told to take as unchanged. Returns whether there were any. */
async function unhide(git: Git, root: string, entries: readonly Entry[]): Promise<boolean> {
  // A skipped file that is not on disk was left out by a sparse checkout, and is not deleted.
  const isOnDisk = ({ path }: Entry): boolean => existsSync(join(root, path));
  const hidden = {
    '--no-assume-unchanged': entries.filter(({ tag }) => /[a-z]/.test(tag)),
    '--no-skip-worktree': entries.filter((entry) => /s/i.test(entry.tag) && isOnDisk(entry)),
  };
  const flagged = Object.entries(hidden).filter(([, some]) => some.length > 0);
  for (const [flag, some] of flagged) {
    await git.text(['update-index', flag, '-z', '--stdin'], some.map(({ path }) => `${path}\0`).join(''));
  }
  return flagged.length > 0;
}

async function staleAmong(store: Store, entries: readonly Entry[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { path, id } of entries.filter(({ mode }) => mode === '160000')) {
    const nested = await store.nested(path);
    const at = await nested?.git.maybe(['rev-parse', '--verify', 'HEAD']);
    if (!nested || at === undefined || at === id) continue;
    // One that is ahead holds the user's own new commits, unless it is where an earlier commit of the branch had it.
    const isAhead = (await nested.git.maybe(['merge-base', id, at])) === id;
    if (isAhead && !(await store.git.maybe(['log', '-1', '--format=%H', `--find-object=${at}`, 'HEAD', '--', path])))
      continue;
    problems.push({
      message: `The submodule ${path} is checked out at ${at.slice(0, 7)}, but this branch has it at ${id.slice(0, 7)}.`,
      fix: `Run \`git submodule update --init --recursive\`. If the move is meant, run \`git add ${path}\`.`,
    });
  }
  return problems;
}
