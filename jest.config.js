/** These install the package, play the example games or repeat whole checks. `npm run test:slow` runs them. */
export const slow = ['package/install', 'package/layouts', 'gate/sameness', 'examples/', 'tune/arena', 'action/tune'];

export default {
  roots: ['test'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/fixtures/', ...slow.map((name) => `/test/${name}`)],
  modulePathIgnorePatterns: ['/fixtures/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': './test/support/transform.js' },
  globalSetup: './test/support/setup.js',
  testTimeout: 120_000,
  maxWorkers: '100%',
};
