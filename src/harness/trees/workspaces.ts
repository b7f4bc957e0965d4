import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Manifest, parseManifest, textOnDisk, wanted } from './manifests.ts';
import { link } from './mirror.ts';

/** Whether an installed package imports one of the repository's own. Linked, it would find the checkout's. */
export function reachesWorkspace(root: string, path: string, manifests: ReadonlyMap<string, Manifest>): boolean {
  const own = new Set([...manifests].flatMap(([folder, { name }]) => (folder !== '.' && name) || []));
  if (own.size === 0 || !path.endsWith('node_modules')) return false;
  const folder = join(root, path);
  const store = join(folder, '.pnpm');
  if (existsSync(store)) {
    const needsOwn = (entry: string): boolean =>
      [...own].some((name) => existsSync(join(store, entry, 'node_modules', name)));
    return readdirSync(store).some(needsOwn);
  }
  const names = readdirSync(folder).flatMap((name) =>
    name.startsWith('@') ? readdirSync(join(folder, name)).map((inner) => `${name}/${inner}`) : name,
  );
  return names.some((name) => {
    if (own.has(name)) return false;
    const manifest = parseManifest(textOnDisk(join(folder, name, 'package.json')));
    return Object.keys(wanted({ ...manifest, devDependencies: {} })).some((needed) => own.has(needed));
  });
}

/** Yarn and pnpm install a `file:` package as a copy, which holds the values of the day that it was installed. */
export function relinkLocalPackages(
  dir: string,
  manifests: ReadonlyMap<string, Manifest>,
  folders: ReadonlySet<string>,
  borrowed: readonly string[],
): void {
  for (const [folder, manifest] of manifests) {
    for (const [name, spec] of Object.entries(wanted(manifest))) {
      const [, place] = /^(?:file:|(?=\.\.?\/))(.+?)\/?$/.exec(spec) ?? [];
      const source = place && posix.join(folder, place);
      if (!source || !folders.has(source) || !/^(@[\w-][\w.-]*\/)?[\w-][\w.-]*$/.test(name)) continue;
      for (const home of [posix.join(folder, 'node_modules'), 'node_modules']) {
        const installed = join(dir, home, name);
        if (!borrowed.includes(home) || !existsSync(installed)) continue;
        rmSync(installed, { recursive: true });
        link(join(dir, source), installed);
        break;
      }
    }
  }
}
