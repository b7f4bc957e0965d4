import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { isInside } from '../../shared/paths.ts';
import { manifestIn } from './installs.ts';
import { type Manifest, wanted } from './manifests.ts';
import { link } from './mirror.ts';

/** A package manager may install one of the repository's own packages as a copy, which holds the values of that day. */
export function relinkLocalPackages(
  dir: string,
  manifests: ReadonlyMap<string, Manifest>,
  borrowed: readonly string[],
): void {
  const asked = [...manifests].flatMap(([folder, manifest]) =>
    Object.entries(wanted(manifest)).map(([name, spec]) => ({ folder, name, spec })),
  );
  const byPath = asked.flatMap(({ folder, name, spec }) => {
    const [, place] = /^(?:file:|(?=\.\.?\/))(.+?)\/?$/.exec(spec) ?? [];
    return place && manifests.has(posix.join(folder, place)) ? { name, source: posix.join(folder, place) } : [];
  });
  for (const home of borrowed.filter((path) => path.endsWith('node_modules'))) {
    // A package from a registry may share a name with one of the repository's, but hardly its version too.
    const byName = [...manifests].flatMap(([source, { name, version }]) =>
      name && source !== '.' && manifestIn(join(dir, home, name)).version === version ? { name, source } : [],
    );
    for (const { name, source } of [...byPath, ...byName]) {
      const installed = join(dir, home, name);
      if (!/^(@[\w-][\w.-]*\/)?[\w-][\w.-]*$/.test(name) || !existsSync(installed)) continue;
      const real = realpathSync(installed);
      if (real === join(dir, source)) continue;
      // The copy found its own dependencies inside itself or, under pnpm, beside itself.
      const [own, nested] = [join(dir, source, 'node_modules'), join(real, 'node_modules')];
      if (!existsSync(own) && real.includes('.pnpm')) link(real.slice(0, -name.length - 1), own);
      else if (!existsSync(own) && existsSync(nested) && isInside(dir, real)) renameSync(nested, own);
      rmSync(installed, { recursive: true });
      link(join(dir, source), installed);
    }
  }
}
