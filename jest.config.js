export default {
  roots: ['test'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/fixtures/'],
  modulePathIgnorePatterns: ['/fixtures/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': './test/support/transform.js' },
  globalSetup: './test/support/setup.js',
  testTimeout: 120_000,
  maxWorkers: '100%',
};
