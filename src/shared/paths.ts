/** A path as git lists it: with forward slashes and no leading `./`. In `data\*.csv`, the backslash is Windows's. */
export function tidyPath(path: string): string {
  return path.replace(/\\(?![[\](){}!])/g, '/').replace(/^(\.\/)+/, '');
}
