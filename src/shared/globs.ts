import { posix } from 'node:path';
import picomatch from 'picomatch';

/** Tests a path against globs. A name such as `units[old].csv` also matches itself. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const matches = picomatch([...globs], { dot: true });
  return (path) => globs.includes(path) || matches(path);
}

/** As `globMatcher`, where a folder's name also stands for all that is in it. */
export function folderMatcher(globs: readonly string[]): (path: string) => boolean {
  return globMatcher(globs.flatMap((glob) => [glob, posix.join(glob, '**')]));
}
