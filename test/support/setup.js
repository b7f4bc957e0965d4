import { bundle } from '../../scripts/esbuild.js';

// Tests drive a fresh bundle of the source. .ci/run checks that dist/ holds the same bytes.
export default () => bundle('build/dist');
