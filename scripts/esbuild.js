import { copyFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { build } from 'esbuild';

const entries = {
  cli: 'src/cli/main.ts',
  action: 'src/action/main.ts',
  index: 'src/index.ts',
  worker: 'src/harness/worker/main.ts',
};

/** `file?text` imports a file's content, so that the starters and the workflow that `init` writes exist once. */
const textFiles = {
  name: 'text-files',
  setup(plugin) {
    plugin.onResolve({ filter: /\?text$/ }, ({ path, resolveDir }) => ({
      path: relative('.', join(resolveDir, path.replace('?text', ''))),
      namespace: 'text',
    }));
    plugin.onLoad({ filter: /./, namespace: 'text' }, ({ path }) => ({ contents: readFileSync(path), loader: 'text' }));
  },
};

/** Bundles every entry point into one flat folder, so any chunk finds `worker.js` beside itself. */
export async function bundle(outdir) {
  rmSync(outdir, { recursive: true, force: true });
  mkdirSync(outdir, { recursive: true });
  // It is loaded with require(), in the middle of an import, and only for code that is not in the store.
  copyFileSync('node_modules/jiti/dist/babel.cjs', join(outdir, 'babel.cjs'));
  return build({
    entryPoints: entries,
    outdir,
    bundle: true,
    plugins: [textFiles],
    splitting: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    // Some packages' UMD builds call require() with computed paths, which no bundler can follow.
    mainFields: ['module', 'main'],
    preserveSymlinks: true,
    // Names are kept, so a bug report's stack trace stays readable.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 400,
    metafile: true,
    logLevel: 'warning',
    banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
  });
}
