import usual, { slow } from './jest.config.js';

export default { ...usual, testPathIgnorePatterns: [], testMatch: slow.map((name) => `**/test/${name}*.test.ts`) };
