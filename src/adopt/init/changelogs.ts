import type { GameFolder } from './game-folder.ts';

const names = 'change[-_ ]?logs?|changes|(patch|release|balance)[-_ ]?(notes|changes|log)';

/** The changelogs nearest to the game's folder, and folders with a file for each release. */
export function findChangelogs({ top, paths }: GameFolder): string[] {
  const isFile = new RegExp(`(^|/)(${names})(\\.(md|markdown|txt|rst))?$|^(history|news)(\\.(md|txt|rst))?$`, 'i');
  const inFolder = new RegExp(`^((?:[\\w -]+/)*(?:${names}|\\.changeset))/[^/]+\\.(?:md|txt)$`, 'i');
  const files = paths.filter((path) => isFile.test(path));
  const depth = files[0]?.split('/').length;
  const folders = paths.filter((path) => inFolder.test(path)).map((path) => path.replace(/[^/]+(\.\w+)$/, '*$1'));
  return [...new Set([...files.filter((path) => path.split('/').length === depth), ...folders])].map(
    (path) => top + path,
  );
}
