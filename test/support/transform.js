import { transformSync } from 'esbuild';

export default {
  process: (source, sourcefile) =>
    transformSync(source, {
      loader: 'ts',
      format: 'esm',
      target: 'node20',
      supported: { 'import-attributes': true },
      // In Jest's sandbox each read of a global is a slow call, which the simulations make millions of.
      banner: 'const { Array, Infinity, JSON, Map, Math, NaN, Number, Object, Promise, Set, String } = globalThis;',
      sourcemap: 'inline',
      sourcefile,
    }),
};
