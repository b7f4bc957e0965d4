import { expect, test } from '@jest/globals';
import { game } from './games.ts';

const run = (extension, rules) =>
  game(
    { module: `play.${extension}` },
    {
      'package.json': { type: 'module' },
      'hero.png': 'not code',
      'hud.css': 'b { color: red }',
      [`rules.${extension}`]: rules,
      [`play.${extension}`]: `import * as rules from './rules.js'; import { fight } from './rules.js';
        export const play = () => ({ x: rules.sprite ?? fight() });`,
    },
  ).json(['run', 'casual', '--seed', '1']);

test.each(['ts', 'js'])('rules in a .%s file may import what only a bundler can', async (extension) => {
  const rules = "import './hud.css'; import url from './hero.png'; export const sprite = url, fight = () => 1;";
  expect((await run(extension, rules)).report.metrics).toEqual({ x: './hero.png' });
});

test.each([
  ['function fight() {} export {};', 'If "fight" is imported, check that its file exports it.'],
  ['export const fight = () => document.title;', 'set globalThis.document in a file that the harness imports first'],
])('%s is told what to do', async (rules, fix) => {
  const { code, report } = await run('ts', rules);
  expect(code).toBe(2);
  expect(report.errors[0].fix).toContain(fix);
});
