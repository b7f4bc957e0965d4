import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

/** A mark for each path in a folder that changes whenever the file does. */
export type Stamps = Map<string, string>;

export function stampOf(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return '';
  return stats.isDirectory() ? 'folder' : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** Stamps everything under `dir`, without following links. With `known`, it does not look inside new folders. */
export function stampsOf(dir: string, known?: Stamps): Stamps {
  const stamps: Stamps = new Map();
  const visit = (folder: string): void => {
    for (const name of readdirSync(join(dir, folder))) {
      const path = folder + name;
      const stamp = stampOf(join(dir, path));
      stamps.set(path, stamp);
      if (stamp === 'folder' && (!known || known.get(path) === stamp)) visit(`${path}/`);
    }
  };
  visit('');
  return stamps;
}

/** The paths that were added, changed or removed since `before`. */
export function changedSince(dir: string, before: Stamps): string[] {
  const now = stampsOf(dir, before);
  return [...new Set([...now.keys(), ...before.keys()])].filter((path) => now.get(path) !== before.get(path));
}
