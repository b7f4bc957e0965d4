import { createHash } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { total } from '../shared/total.ts';
import { digest } from './digest.ts';
import type { Store } from './store/store.ts';
import { sourceMap } from './trees/mirror.ts';

// What installers and tools write anew on every machine.
const incidental =
  /[/\\](\.(git|bin|cache|vite)|__pycache__|site-packages.(__editable__[^/\\]*|[^/\\]*\.pth|[^/\\]*\.dist-info.[^/\\]*))$/;
/** Reading fewer bytes takes no longer than looking the answer up. */
const worthRemembering = 2 ** 20;
/** Past this, sizes and times stand for the content, which keeps the store warm on one machine only. */
const mostBytes = 2 ** 30;

interface Found {
  name: string;
  path: string;
  stats: Stats;
}

/** The files of a file or folder that no commit holds. With `isPackage`, the packages inside it are left out. */
function filesIn(top: string, isPackage: boolean): Found[] {
  const found: Found[] = [];
  const visit = (path: string, name: string): void => {
    const stats = lstatSync(path);
    if (!stats.isDirectory() || name.endsWith('.dist-info')) found.push({ name, path, stats });
    for (const child of stats.isDirectory() ? readdirSync(path).sort() : []) {
      const inner = join(path, child);
      const isLeftOut = incidental.test(inner) || sourceMap.test(child) || (isPackage && child === 'node_modules');
      if (!isLeftOut) visit(inner, `${name}/${child}`);
    }
  };
  try {
    visit(realpathSync(top), '');
  } catch {
    // What is missing or closed to the gate is so to the game too.
  }
  return found;
}

function contentOf(path: string, stats: Stats): string | Buffer {
  try {
    return stats.isFile() ? readFileSync(path) : readlinkSync(path);
  } catch {
    return '';
  }
}

/**
 * Stands for the content of files outside the tree, wherever they are and whenever they were installed. The store
 * remembers it by their sizes and times, so they are read again only after a change.
 */
export function fingerprint(store: Store, paths: readonly string[], arePackages = false): string {
  const files = paths.flatMap((path) => filesIn(path, arePackages));
  const stamps = digest(files.map(({ path, stats }) => [path, stats.size, stats.mtimeMs, stats.ctimeMs].join()).join());
  const bytes = total(files.map(({ stats }) => stats.size));
  if (bytes > mostBytes) return stamps;
  const shelf = bytes > worthRemembering ? store.shelf('fingerprint', stamps) : undefined;
  const [known] = shelf?.stored('content') ?? [];
  if (known) return known;
  const hash = createHash('sha256');
  for (const { name, path, stats } of files) {
    hash.update(`\0${name}\0`).update(contentOf(path, stats));
  }
  const content = hash.digest('hex');
  shelf?.add('content', content);
  return content;
}
