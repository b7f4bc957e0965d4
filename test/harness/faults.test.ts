import { expect, test } from '@jest/globals';
import { seedsOf } from '../../src/bands/seeds.ts';
import { check, game, isAlive, logged, logOf, mean, until } from './games.ts';

const module = (body, harness = {}) => [
  { module: 'play.js', ...harness },
  `exports.play = ({ seed }) => { console.log('turn', seed); if (seed % 5) return { x: 1 }; ${body} };`,
];
const server = (body, harness = {}) => [
  { process: 'node play.js', ...harness },
  `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
     const { id, seed } = JSON.parse(line);
     console.log('turn', seed);
     if (seed % 5) console.log(JSON.stringify({ id, metrics: { x: 1 } })); else { ${body} }
   });`,
];
const heldBack = [
  { command: 'node play.js {seeds}' },
  `console.log(process.argv[2].split(',').map((seed) => {
     console.error('turn', seed);
     return seed % 5 ? '{"x":1}' : process.exit(4);
   }).join('\\n'));`,
];
const seeds = new Set();

test.each([
  ['a module throws', module('throw new RangeError("no mana")'), 'threw RangeError: no mana'],
  ['a module exits', module('process.exit(0)'), 'exited with code 0'],
  ['a module hangs', module('for (;;);', { timeout: 1 }), 'did not finish in 1 s'],
  ['a module returns NaN', module('return { x: 1, deep: { rate: 0 / 0 } }'), 'returned NaN for "deep.rate"'],
  ['a module returns nothing', module('return'), 'returned undefined instead of metrics'],
  ['a process dies', server('process.exit(3)'), 'exited with code 3'],
  ['a process hangs', server('for (;;);', { timeout: 1 }), 'did not finish in 1 s'],
  ['a process prints Infinity', server('console.log(`{"id":${id},"metrics":{"x":-Infinity}}`)'), 'returned -Infinity'],
  ['a command that holds its output back fails', heldBack, 'exited with code 4'],
])('when %s, the earliest such run is named', async (_, [harness, source], cause) => {
  const project = game(harness, { 'play.js': source }, { playtests: { casual: mean(40) } });
  const { code, report } = await check(project);
  const [problem] = report.errors;
  const seed = Number(/"casual" with seed (\d+)/.exec(problem.message)[1]);
  expect(code).toBe(2);
  expect(problem.message).toContain(cause);
  expect(seed % 5).toBe(0);
  expect(seeds.add(seed).size).toBe(1);
  expect(problem.output).toContain(`turn ${seed}`);
  expect(problem.replay).toBe(`balance-gate run casual --seed ${seed}`);
});

test('the timeout is for each run, not for a batch', async () => {
  const source = `exports.play = () => new Promise((done) => setTimeout(done, calls++ < 3 ? 0 : 200, { x: 1 })); let calls = 0;`;
  const project = game({ module: 'play.js', timeout: 1 }, { 'play.js': source }, { playtests: { casual: mean(12) } });
  expect((await check(project, ['--jobs', '1'])).report.runs.played).toBe(12);
});

test.each([
  [{ module: 'paly.js' }, 'Did you mean \\"play.js\\"?'],
  [{ module: 'play.js' }, 'exports no play function'],
  [{ module: 'broken.ts' }, 'while loading'],
  [{ module: 'play.js', build: 'echo no compiler && exit 7' }, 'exited with code 7'],
  [{ command: 'no-such-program {seed}' }, 'no-such-program was not found'],
  [{ command: 'node play.js {seed} | tail' }, 'without a shell'],
  [{ command: 'node play.js {seed} {params.tier}' }, 'does not set'],
  [{ command: 'node play.js {seed}', output: 'stale.json' }, 'did not write stale.json'],
  [{ command: `echo '{"seed":{seed},"a":{"x":1},}'` }, 'printed 0 JSON results'],
])('%j says what is wrong', async (harness, words) => {
  const files = { 'play.js': 'exports.plya = 1;', 'broken.ts': 'export const = ;', 'stale.json': { x: 1 } };
  const { code, report } = await check(game(harness, files));
  expect(code).toBe(2);
  expect(JSON.stringify(report.errors)).toContain(words);
});

test('a duel must name a seat as its winner', async () => {
  const arena = { roster: ['knight', 'mage'], winRate: { min: 0.4 } };
  const files = { 'play.js': 'exports.duel = ({ a }) => ({ winner: a });' };
  const { report } = await check(game({ module: 'play.js' }, files, { playtests: undefined, arena }));
  expect(report.errors[0].message).toMatch(/returned "(knight|mage)" for "winner"/);
});

test.each(['SIGINT', 'SIGKILL'])('%s leaves no process behind', async (signal) => {
  const source = `exports.play = () => {
    const { pid } = require('child_process').spawn('sleep', ['100']);
    require('fs').appendFileSync(process.env.LOG, process.pid + '\\n' + pid + '\\n');
    for (;;);
  };`;
  const project = game({ module: 'play.js' }, { 'play.js': source });
  const env = { LOG: logOf(project), TMPDIR: project.path('..') };
  const running = project.cli(['check', '--no-base', '--jobs', '1'], { env });
  await until(() => logged(project).length === 2);
  expect(logged(project).filter(isAlive)).toHaveLength(2);
  running.child.kill(signal);
  await running;
  await until(() => !logged(project).some(isAlive));
});

test('no token or runner file reaches setup, build, a check or a run', async () => {
  const dump = `require('fs').appendFileSync(process.env.LOG, JSON.stringify(process.env) + '\\n');`;
  const project = game(
    { module: 'play.js', setup: 'node play.js', build: 'node play.js' },
    { 'play.js': `${dump} exports.play = () => ({ x: 1 });` },
    { checks: { legacy: 'node play.js' } },
  );
  const names = [
    'GITHUB_TOKEN',
    'GH_TOKEN',
    'INPUT_TOKEN',
    'INPUT_SEED',
    'ACTIONS_RUNTIME_TOKEN',
    'GITHUB_ENV',
    'ALIAS',
  ];
  const env = { ...Object.fromEntries(names.map((name) => [name, 'made-up-secret'])), DIFFICULTY: 'hard' };
  expect((await check(project, ['--jobs', '1'], env)).code).toBe(0);
  expect(logged(project).length).toBeGreaterThanOrEqual(4);
  for (const line of logged(project)) {
    expect(line).not.toContain('made-up-secret');
    expect(JSON.parse(line).DIFFICULTY).toBe('hard');
  }
});

test('a sudden death among quick runs names the very run that died', async () => {
  const seed = seedsOf(1, 'casual')(2999);
  const play = `exports.play = ({ seed }) => (seed === ${seed} && process.kill(process.pid, 'SIGKILL'), { x: seed % 3 });`;
  const project = game({ module: 'play.js' }, { 'play.js': play }, { playtests: { casual: mean(4000) } });
  const { code, report } = await check(project);
  expect([code, report.errors[0].message]).toEqual([2, expect.stringContaining(`seed ${seed}, the game was killed`)]);
});
