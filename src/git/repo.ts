import { existsSync } from 'node:fs';
import { Fault } from '../shared/fault.ts';
import { deepen, findBase, type BaseChoice } from './base.ts';
import { fileHistory, messagesBetween, recordedParents, type Revision } from './history.ts';
import { scratchFolder } from './scratch.ts';
import type { Snapshot } from './snapshot.ts';
import { openStore, type Store } from './store.ts';
import { commitSnapshot } from './tree.ts';
import { workingTree, type WorkingTree } from './working-tree.ts';

/**
 * A user's repository. Nothing here writes to its tree, index, objects or refs, or runs its hooks.
 * Git LFS may add to its own cache, as it does under `git status`.
 */
export interface Repo {
  root: string;
  /** `commit` is absent before the first commit. `ref` is the branch, or "HEAD" when there is none. */
  head: { commit?: string; ref: string };
  /**
   * With uncommitted edits and untracked files, apart from ignored ones. Line endings are as git would commit them,
   * so read a file that is to be edited in place from `folderSnapshot(root)`.
   */
  workingTree(): Promise<WorkingTree>;
  /** A string is a ref whose merge base with HEAD is wanted. Default: the default branch. */
  base(choice?: string | BaseChoice): Promise<{ ref: string; commit: string; snapshot: Snapshot }>;
  history(commit: string, file: string): Promise<Revision[]>;
  messagesSince(commit: string): Promise<{ commit: string; message: string }[]>;
  parents(commit: string): Promise<string[]>;
  originUrl(): Promise<string | undefined>;
  /** Its snapshots cannot be read afterwards. */
  close(): Promise<void>;
}

const recentCommits = 50;

/** Undefined outside git. */
export async function openRepo(cwd: string, env: NodeJS.ProcessEnv = process.env): Promise<Repo | undefined> {
  if (!existsSync(cwd)) throw new Fault({ message: `The folder ${cwd} does not exist.`, fix: 'Check the path.' });
  const scratch = scratchFolder(env);
  let repo: Repo | undefined;
  try {
    const store = await openStore(cwd, env, scratch.dir);
    repo = store && (await repoOver(store, () => scratch.remove()));
    return repo;
  } finally {
    if (!repo) await scratch.remove();
  }
}

async function repoOver(store: Store, close: () => Promise<void>): Promise<Repo> {
  const [commit, branch] = await Promise.all([
    store.git.maybe(['rev-parse', '--verify', 'HEAD']),
    store.git.maybe(['symbolic-ref', '--short', 'HEAD']),
  ]);
  let recent: Promise<unknown> | undefined;
  return {
    root: store.root,
    head: { commit, ref: branch ?? 'HEAD' },
    workingTree: () => workingTree(store),
    async base(choice) {
      const chosen = typeof choice === 'string' ? { mergeBaseWith: choice } : choice;
      store.remote = chosen?.remote;
      const base = await findBase(store, commit, chosen);
      return { ...base, snapshot: await commitSnapshot(store, base.commit) };
    },
    async history(from, file) {
      if (store.remote && store.isShallow()) await (recent ??= store.fetch(store.remote, [from], recentCommits));
      return fileHistory(store, from, file);
    },
    async messagesSince(base) {
      if (commit === undefined) return [];
      if (store.remote) await deepen(store, store.remote, base, commit);
      return messagesBetween(store, base, commit);
    },
    parents: (of) => recordedParents(store, of),
    originUrl: () => store.git.maybe(['remote', 'get-url', 'origin']),
    close,
  };
}
