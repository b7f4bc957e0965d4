import { constants, type Dirent, existsSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, readlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { isInside } from '../../shared/paths.ts';

export interface Mirroring {
  root: string;
  dir: string;
  /** The real path of each borrowed folder, and its place in the tree. */
  homes: readonly [from: string, to: string][];
  /** The real paths of the only packages to copy. The others are linked, which is much quicker. */
  only?: readonly string[];
}

// Launchers and Python's editable installs spell out the checkout's path.
const spellsRoot = /(^|\/)(\.bin|bin|Scripts)\/[^/]+$|\.(pth|egg-link)$|(^|\/)__editable__[^/]*\.py$/;
// What tools compiled from the checkout's own sources.
const caches = /^\.(cache|vite|vite-temp|vitest|tmp)$/;
// Often most of a package's bytes, and only a debugger or a bundler reads them.
export const sourceMap = /\.[cm]?[jt]s\.map$/;

export function link(target: string, path: string): void {
  symlinkSync(target, path, statSync(target, { throwIfNoEntry: false })?.isFile() ? 'file' : 'junction');
}

/** Rebuilds a dependency folder of the checkout in a scratch tree. Whatever led to the checkout leads to the tree. */
export async function mirror(from: string, to: string, { root, dir, homes, only }: Mirroring): Promise<void> {
  const moves: readonly [string, string][] = [...homes, [root, dir]];
  const moved = (path: string): string => {
    const move = moves.find(([old]) => isInside(old, path));
    return move ? join(move[1], relative(move[0], path)) : path;
  };
  const isCopied = (real: string): boolean =>
    !only || only.some((each) => isInside(each, real) || isInside(real, each));

  const place = async (folder: string, path: string, entry: Dirent): Promise<void> => {
    const [source, target] = [join(folder, entry.name), join(to, path)];
    if (entry.isSymbolicLink()) {
      const next = resolve(dirname(source), await readlink(source));
      const real = existsSync(next) ? realpathSync(next) : next;
      // A folder outside the checkout, such as one from `npm link`, is as open to writes as one inside.
      const foreign = moved(real) === real && statSync(real, { throwIfNoEntry: false })?.isDirectory();
      if (foreign && isCopied(real) && !path.includes('/node_modules/') && !isInside(real, folder))
        await fill(real, `${path}/`);
      else link(moved(real), target);
    } else if (entry.isDirectory()) {
      // A scope and .bin may hold links to the repository's own packages.
      if (isCopied(source) || /^(@[^/]+|\.bin)$/.test(path)) await fill(source, `${path}/`);
      else symlinkSync(source, target, 'junction');
    } else if (entry.isFile() && !(only && sourceMap.test(path))) {
      await copyFile(source, target, constants.COPYFILE_FICLONE);
      if (!spellsRoot.test(path) || statSync(source).size > 2 ** 18) return;
      const text = await readFile(source, 'utf8');
      if (text.includes(root) && !text.includes('\0')) await writeFile(target, text.replaceAll(root, dir));
    }
  };
  const fill = async (folder: string, prefix: string): Promise<void> => {
    await mkdir(join(to, prefix), { recursive: true });
    const entries = (await readdir(folder, { withFileTypes: true })).filter(({ name }) => prefix || !caches.test(name));
    await Promise.all(entries.map((entry) => place(folder, prefix + entry.name, entry)));
  };
  await fill(from, '');
}
