import { posix, resolve } from 'node:path';
import { isStoreFile } from '../harness/store/folder.ts';
import { reportFiles, tuneFiles } from '../report/file-names.ts';
import { pathIn } from '../shared/paths.ts';
import type { Project } from './project.ts';

/** True of the files that the gate writes into the tree. The folders that they go to may hold the game's files too. */
export function ownOutput(
  { root, cwd }: Project,
  { out, history }: { out?: string; history?: string },
): (path: string) => boolean {
  const written = out === undefined ? [] : [...reportFiles, ...tuneFiles].map((name) => `${out}/${name}`);
  const own = new Set([...written, history].flatMap((path) => (path ? pathIn(root, resolve(cwd, path)) : [])));
  return (path) => own.has(path) || isStoreFile(posix.basename(path));
}
