import type { Files } from '../shared/files.ts';

/** One version of the game, which never changes: a commit, the working tree as it was, or either with edits on top. */
export interface Snapshot extends Files {
  /** Equal ids mean equal content, on any machine, whether the file is committed or not. Absent for no such file. */
  contentId(path: string): string | undefined;
  /** As git records it. */
  isExecutable(path: string): boolean;
  /** The commits of the submodules that are not checked out, and so have no files here. */
  readonly absentSubmodules?: ReadonlyMap<string, string>;
  /** The symbolic links that lead out of the repository by an absolute path. */
  readonly outwardLinks?: readonly string[];
  /** The snapshot under the edits, or this one if it has none. */
  readonly origin: Snapshot;
  /** The files that differ from `origin`. Null is a deleted file. */
  readonly edits: ReadonlyMap<string, Uint8Array | null>;
  withEdits(edits: ReadonlyMap<string, Uint8Array | null>): Snapshot;
  /** Writes every file into an empty folder, with modes, symbolic links, submodules and LFS content. */
  checkout(dir: string): Promise<void>;
}
