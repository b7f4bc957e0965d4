import picomatch from 'picomatch';

/** Tests a path against globs. A name such as `units[old].csv` also matches itself. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const matches = picomatch([...globs], { dot: true });
  return (path) => globs.includes(path) || matches(path);
}
