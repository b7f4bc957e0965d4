import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import { type Manifest, parseManifest, textOnDisk, wanted } from './manifests.ts';

export const manifestIn = (folder: string): Manifest => parseManifest(textOnDisk(join(folder, 'package.json')));

/** Every package that a node_modules folder holds at its top. */
export function packagesIn(home: string): string[] {
  const namesIn = (folder: string): string[] => readdirSync(folder).filter((name) => !name.startsWith('.'));
  return namesIn(home).flatMap((name) =>
    name.startsWith('@') ? namesIn(join(home, name)).map((inner) => `${name}/${inner}`) : name,
  );
}

/** The real folders of these packages and of all that they depend on, each with the name that it is imported by. */
export function packagesBehind(homes: readonly string[], names: Iterable<string>): Map<string, string> {
  const found = new Map<string, string>();
  const add = (home: string, name: string): boolean =>
    existsSync(join(home, name)) && !!found.set(realpathSync(join(home, name)), name);
  for (const name of names) for (const home of homes) add(home, name);
  for (const folder of found.keys()) {
    for (const name of Object.keys(wanted({ ...manifestIn(folder), devDependencies: {} }))) {
      // As Node looks: in each folder from here up.
      for (let at = folder; !add(join(at, 'node_modules'), name) && at !== dirname(at);) at = dirname(at);
    }
  }
  return found;
}

/**
 * What a lockfile says of each package: every line that opens with its name, and the lines indented under that. This
 * holds for the lockfiles of npm, pnpm, Yarn and Bun alike.
 */
export function lockEntries(lock: string): Map<string, string> {
  const entries = new Map<string, string>();
  const lines = lock.split('\n').map((line) => ({ text: line.trim(), depth: line.search(/\S/) }));
  for (const [at, { text, depth }] of lines.entries()) {
    const [, name] = /^["']?\/?(?:[^"' ]*node_modules\/)?((?:@[\w.-]+\/)?[\w.-]+)(?:@|["']?:)/.exec(text) ?? [];
    if (name === undefined) continue;
    let end = at + 1;
    while (end < lines.length && lines[end]!.depth > depth) end++;
    const block = lines.slice(at, end).map((line) => line.text.replace(/,$/, ''));
    entries.set(name, `${entries.get(name) ?? ''}${block.join('\n')}\n`);
  }
  return entries;
}

/** Whether a package's entries lock it to exact versions, and this is none of them. A range such as ^1.0.0 is no lock. */
export function isLockedOtherwise(entries: string, installed: string): boolean {
  const exact = /(?<![\^~>=<\d.]|[>=<] )\d+\.\d+\.\d+(-[\w.-]*\w)?/g;
  const [version] = installed.match(exact) ?? [];
  const locked: string[] = entries.match(exact) ?? [];
  // The entry of a package from git may hold only the versions of its dependencies.
  if (!version || locked.length === 0 || entries.includes('github:')) return false;
  return !locked.some((each) => each === version || each === `${version}.tgz`);
}

export function isOutsideRange(range: string, version: string): boolean {
  return validRange(range) !== null && !satisfies(version, range, { includePrerelease: true });
}

/** What npm or pnpm noted of its last install, in the form of a lockfile. */
export function installRecord(home: string): string {
  return ['.package-lock.json', '.pnpm/lock.yaml'].map((file) => textOnDisk(join(home, file)) ?? '').join('');
}

/** Whether the install has another version, checksum or commit than the lockfile, as after a change of branch. */
export function isInstalledOtherwise(entries: string, installed: string): boolean {
  const marksIn = (text: string): string[] =>
    text.match(/\bsha512-[\w+/]+|#[0-9a-f]{40}\b|^"version": .*/gm) ?? ([] as string[]);
  const kindOf = (mark: string): string => mark.charAt(0);
  const locked = marksIn(entries);
  return marksIn(installed).some(
    (mark) => !locked.includes(mark) && locked.some((each) => kindOf(each) === kindOf(mark)),
  );
}
