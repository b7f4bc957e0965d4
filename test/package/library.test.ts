import { expect, test } from '@jest/globals';
import { check, diff } from '../../src/index.ts';
import { cleanEnv, repo } from '../support/repo.ts';

const game = repo({ 'targets/gate.yml': { version: 1, tables: ['a.json'] }, 'a.json': { hp: 1 } });
const here = { cwd: game.dir, env: cleanEnv, cache: false };

test.each([
  [() => check({ ...here, sett: ['hp=2'] }), 'Did you mean "set"?'],
  [() => check({ ...here, skipUntouched: true }), 'There is no option "skipUntouched".'],
  [() => check({ ...here, set: 'hp=2' }), 'Give an array'],
  [() => check({ ...here, maxRuns: 0 }), '"maxRuns" cannot be 0.'],
  [() => check('main'), "The options cannot be 'main'."],
  [() => check(null), 'The options cannot be null.'],
  [() => diff('a.json'), 'The new path cannot be undefined.'],
  [() => diff('a.json', 'a.json', { base: 'main' }), 'There is no option "base".'],
])('a wrong call resolves to an error that names it (%#)', async (call, words) => {
  const { verdict, errors } = await call();
  expect([verdict, ...errors.map(({ message, fix }) => `${message} ${fix}`)]).toEqual([
    'error',
    expect.stringContaining(words),
  ]);
});

test('a pull request is taken as GitHub gives it, and an undefined option is absent', async () => {
  const pullRequest = { number: 3, title: 'hp 1 → 2', body: null };
  const report = await check({ ...here, set: ['hp=2'], pullRequest, only: undefined });
  expect(report).toMatchObject({ errors: [], changes: [{ note: { status: 'ok' } }] });
});
