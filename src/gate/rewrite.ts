import { realpathSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { Fault } from '../shared/fault.ts';
import { FolderLock } from './folder-lock.ts';
import { readNamed } from './paths.ts';
import {
  cannotWrite,
  ChangedMeanwhile,
  expectUnchanged,
  type Original,
  type Replacement,
  replaceFiles,
} from './replace-files.ts';

export interface Rewrite<T> {
  /** New bytes, for files that were read. */
  edited: ReadonlyMap<string, Uint8Array>;
  /** Other files that were read, and must not have changed. */
  watched: readonly string[];
  result: T;
}

const mostAttempts = 20;

function ignore(): void {}

/** Hard links may lie in any folder, so the commands that write through them also meet in the temporary one. */
function foldersOf({ path }: Replacement): string[] {
  const isLinked = (statSync(path, { throwIfNoEntry: false })?.nlink ?? 1) > 1;
  return isLinked ? [dirname(path), tmpdir()] : [dirname(path)];
}

async function lockAll(lock: FolderLock, replacements: Replacement[]): Promise<void> {
  try {
    await lock.take([...new Set(replacements.flatMap(foldersOf))]);
  } catch (error) {
    const { path = '' } = error as NodeJS.ErrnoException;
    const blamed = replacements.find((each) => [path, dirname(path)].includes(dirname(each.path)));
    throw cannotWrite(blamed?.file ?? path, error);
  }
}

/**
 * Writes what `plan` makes of the user's files: all of it or none. If a file is saved meanwhile, `plan` runs again on
 * the new content. The lock is kept from one attempt to the next, so that commands which collide go on in turn.
 */
export async function rewriteFiles<T>(
  pathOf: (file: string) => string,
  plan: (read: (file: string) => Promise<Uint8Array>) => Promise<Rewrite<T>>,
): Promise<T> {
  // Node ignores the signal for `ulimit -f` and fails the write. An exit handler would turn that into a silent death.
  if (!process.listeners('SIGXFSZ').includes(ignore)) process.on('SIGXFSZ', ignore);
  const lock = new FolderLock();
  try {
    for (let attempt = 1; ; attempt++) {
      const originals = new Map<string, Original>();
      const read = async (file: string): Promise<Uint8Array> => {
        if (!originals.has(file)) {
          const before = await readNamed('.', pathOf(file), 'table');
          originals.set(file, { file, path: realpathSync.native(pathOf(file)), before });
        }
        return originals.get(file)!.before;
      };
      try {
        const { edited, watched, result } = await plan(read).catch((error: unknown) => {
          // A table that was read while it was half saved gives a fault that the whole one may not.
          if (error instanceof Fault) originals.forEach(expectUnchanged);
          throw error;
        });
        const replacements = [...edited]
          .map(([file, after]) => ({ ...originals.get(file)!, after }))
          .filter(({ before, after }) => Buffer.compare(before, after) !== 0);
        const premises = watched.map((file) => originals.get(file)!);
        await lockAll(lock, replacements);
        replaceFiles(replacements, premises, lock);
        return result;
      } catch (error) {
        if (!(error instanceof ChangedMeanwhile) || attempt === mostAttempts) throw error;
      }
    }
  } finally {
    lock.close();
  }
}
