import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { folder } from '../support/repo.ts';
import { game, units } from './game.js';
import { project } from './runner.ts';

const beside = ({ outputs }, name) => readFileSync(outputs.report.replace(/report\.json$/, name), 'utf8');
const commitsIn = (result) =>
  beside(result, 'history.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).commit);

test.concurrent(
  'the default branch keeps a history across jobs, two at once included, and a pull request plots it',
  async () => {
    const signals = folder();
    const [waiting, hold] = [signals.path('waiting'), signals.path('hold')];
    const sim = `import { existsSync, writeFileSync } from 'node:fs';
if (process.env.SLOW) writeFileSync(${JSON.stringify(waiting)}, '');
while (process.env.SLOW && existsSync(${JSON.stringify(hold)})) await new Promise((done) => setTimeout(done, 50));
${game['sim.mjs']}`;
    const { results, origin, main, run } = await project({ 'units.csv': units(6, 61) }, { files: { 'sim.mjs': sim } });
    const entries = () => results.caches.filter(({ key }) => key.includes('history'));
    const options = { branch: 'main', stores: true };
    await run('schedule', options);
    const [first] = entries();

    // The first job's entry comes to light only while the second one plays.
    results.caches.splice(results.caches.indexOf(first), 1);
    origin.git('switch', '-q', 'main');
    const next = origin.write({ 'units.csv': units(6, 62) }).commit();
    writeFileSync(hold, '');
    const slow = run('schedule', { ...options, env: { SLOW: '1' } });
    while (!existsSync(waiting) && slow.child.exitCode === null) await sleep(50);
    results.caches.push(first);
    rmSync(hold);
    expect(commitsIn(await slow)).toEqual([main, next]);

    expect(commitsIn(await run('schedule', options))).toEqual([main, next]);
    const page = beside(await run('pull_request', { stores: true }), 'report.html');
    expect(page).toMatch(new RegExp(`at ${main.slice(0, 7)} to [^<"]* at ${next.slice(0, 7)}`));
    expect(entries()).toHaveLength(2);
  },
);

test.concurrent('a named history that cannot be used is a warning', async () => {
  const { machine, run } = await project({});
  const { code, commands, outputs } = await run('schedule', { branch: 'main', inputs: { history: 'README.md' } });
  expect([code, commands]).toEqual([0, [expect.stringMatching(/^::warning.*not a balance-gate history/)]]);
  expect(machine.read('work/README.md')).toBe(game['README.md']);
  expect(existsSync(outputs.report.replace(/report\.json$/, 'history.jsonl'))).toBe(false);
});
