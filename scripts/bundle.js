import { bundle } from './esbuild.js';

await bundle(process.argv[2] ?? 'dist');
