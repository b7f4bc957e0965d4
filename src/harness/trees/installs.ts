import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Snapshot } from '../../git/snapshot.ts';
import { digest } from '../digest.ts';
import { parseManifest, textOnDisk, wanted } from './manifests.ts';

const npmRecord = 'node_modules/.package-lock.json';
const pnpmRecord = 'node_modules/.pnpm/lock.yaml';
/** Where package managers note what they installed. */
const records = [npmRecord, pnpmRecord, 'node_modules/.yarn-integrity', 'vendor/composer/installed.json'];
const manifest = /(^|\/)(package\.json|composer\.json|pyproject\.toml|requirements\.txt|Pipfile)$/;

/** Packages' checksums and commits. Unlike the rest of a record, they are the same on every machine. */
const hashesIn = (text = ''): string[] => text.match(/\bsha512-[\w+/]+|\b[0-9a-f]{40}\b/g) ?? [];

/** Whether the last install in `folder` was from another lockfile than `lock`, as after a pull or a change of branch. */
export function installIsStale(folder: string, name: string, lock: string): boolean {
  if (name === 'pnpm-lock.yaml') {
    const locked = new Set(hashesIn(lock));
    return hashesIn(textOnDisk(join(folder, pnpmRecord))).some((hash) => !locked.has(hash));
  }
  if (name !== 'package-lock.json') return false;
  const [installed, locked] = [textOnDisk(join(folder, npmRecord)), lock].map((text) => parseManifest(text).packages);
  return Object.entries(installed ?? {}).some(([path, own]) => {
    const entry = path.includes('node_modules/') ? locked?.[path] : undefined;
    if (!entry) return false;
    // A package from git may move to another commit under the same version.
    const [commit, lockedCommit] = [own, entry].map(({ resolved }) => /^git.*#(\w+)$/.exec(resolved ?? '')?.[1]);
    return own.version !== entry.version || (!!commit && !!lockedCommit && commit !== lockedCommit);
  });
}

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** Bun and later Yarns leave no record with hashes. */
function directVersions(folder: string): string[] {
  return Object.keys(wanted(parseManifest(textOnDisk(join(folder, 'package.json'))))).flatMap((name) => {
    const { version } = parseManifest(textOnDisk(join(folder, 'node_modules', name, 'package.json')));
    return version ? `${name}@${version}` : [];
  });
}

function pythonPackages(venv: string): string[] {
  const homes = ['Lib', ...namesIn(join(venv, 'lib')).map((python) => `lib/${python}`)];
  return homes.flatMap((home) =>
    namesIn(join(venv, home, 'site-packages')).filter((name) => /\.dist-info$/.test(name)),
  );
}

/**
 * Stands for the packages that a tree may borrow from the checkout at `root`. Not every stale install can be told from
 * its lockfile, so runs are filed under this too, and are played again after the install.
 */
export function installedFor(root: string, { paths }: Snapshot): string {
  const homes = new Set(['.', ...paths.filter((path) => manifest.test(path)).map((path) => posix.dirname(path))]);
  const packages = [...homes].flatMap((home) => {
    const folder = join(root, home);
    return [
      ...records.flatMap((record) => hashesIn(textOnDisk(join(folder, record)))),
      ...directVersions(folder),
      ...['.venv', 'venv'].flatMap((name) => pythonPackages(join(folder, name))),
    ];
  });
  return packages.length > 0 ? digest(packages.join()) : '';
}
