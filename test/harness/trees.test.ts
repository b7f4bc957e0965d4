import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from '@jest/globals';
import { check, game, logged, sides } from './games.ts';

const lock = {
  'package.json': { workspaces: ['packages/*'] },
  'package-lock.json': {},
  '.gitignore': 'node_modules\nout\n',
};
const reads = (name) => `exports.play = () => ({ x: require('${name}').hp });`;
const core = {
  'packages/core/package.json': { name: '@game/core' },
  'packages/core/index.js': `module.exports = require('../../balance.json');`,
};

function install(project, files, links = {}) {
  project.write(files);
  for (const [path, target] of Object.entries(links)) {
    mkdirSync(dirname(project.path(path)), { recursive: true });
    symlinkSync(target, project.path(path));
  }
  return project;
}

test.each([
  ['an npm workspace', { 'play.js': reads('@game/core') }, {}, { 'node_modules/@game/core': '../../packages/core' }],
  [
    'a pnpm workspace',
    {
      'play.js': `module.exports = require('./packages/sim');`,
      'packages/sim/index.js': `require('dice'); ${reads('@game/core')}`,
    },
    { 'node_modules/.pnpm/dice@1/node_modules/dice/index.js': '' },
    {
      'packages/sim/node_modules/@game/core': '../../../core',
      'packages/sim/node_modules/dice': '../../../node_modules/.pnpm/dice@1/node_modules/dice',
    },
  ],
  [
    'a file: package that pnpm copied, with a dependency of its own',
    {
      'play.js': reads('core'),
      'package.json': { dependencies: { core: 'file:packages/core' } },
      'packages/core/index.js': `require('dice'); ${core['packages/core/index.js']}`,
    },
    {
      'node_modules/.pnpm/core/node_modules/core/package.json': { dependencies: { dice: '*' } },
      'node_modules/.pnpm/core/node_modules/dice/index.js': '',
    },
    { 'node_modules/core': '.pnpm/core/node_modules/core' },
  ],
  [
    'a package that imports a workspace',
    { 'play.js': reads('plugin') },
    {
      'node_modules/plugin/package.json': { peerDependencies: { '@game/core': '*' } },
      'node_modules/plugin/index.js': `module.exports = require('@game/core');`,
    },
    { 'node_modules/@game/core': '../../packages/core' },
  ],
  [
    'a file: package that Yarn copied',
    { 'play.js': reads('core'), 'package.json': { dependencies: { core: 'file:packages/core' } } },
    { 'node_modules/core/index.js': 'exports.hp = 1;' },
    {},
  ],
])('each tree plays its own values with %s', async (_, files, installed, links) => {
  const project = install(game({ module: 'play.js' }, { ...lock, ...core, ...files }), installed, links);
  project.replace('balance.json', '30', '300');
  expect(sides(await check(project, ['--set', 'hp=3000']))).toEqual([30, 3000]);
});

test('a build never writes through to the checkout, and a plain install is skipped', async () => {
  const project = game(
    { module: 'play.js', setup: 'npm ci --offline', build: 'cp balance.json node_modules/made/index.json' },
    { ...lock, 'play.js': reads('made') },
  );
  install(project, { 'node_modules/made/index.json': '{"hp":1}' });
  expect(sides(await check(project, ['--set', 'hp=31']))).toEqual([30, 31]);
  expect(project.read('node_modules/made/index.json')).toBe('{"hp":1}');
});

test('a tree with another lockfile borrows nothing, and is told to use setup', async () => {
  const project = game({ module: 'play.js' }, { ...lock, 'play.js': reads('dice') });
  install(project, { 'node_modules/dice/index.js': 'exports.hp = 6;', 'package-lock.json': { version: '2' } });
  const result = await project.json(['run', 'casual', '--seed', '1', '--base', 'main']);
  expect(result.report.errors[0].fix).toMatch(/package-lock.json differs.*harness.setup/);
  expect(sides(await check(project))).toEqual([undefined, 6]);
});

test('a base that lacks its packages excuses no check, and no limit on the change', async () => {
  const bumped = (config) => {
    const script = `process.exit(require('dice').hp < require('./balance.json').hp ? 1 : 0);`;
    const play = `require('./balance.json'); ${reads('dice')}`;
    const project = game({ module: 'play.js' }, { ...lock, 'play.js': play, 'check.js': script }, config);
    install(project, { 'node_modules/dice/index.js': 'exports.hp = 40;', 'package-lock.json': { version: '2' } });
    return check(project.replace('balance.json', '30', '50'));
  };
  const script = await bumped({ playtests: undefined, checks: { hp: 'node check.js' } });
  expect([script.code, script.report.errors]).toMatchObject([
    2,
    [{ message: expect.stringContaining('the base could not run it'), fix: expect.stringContaining('harness.setup') }],
  ]);
  const slide = await bumped({ playtests: { casual: { bands: { x: { maxDrop: 1, judge: 'estimate', runs: 2 } } } } });
  expect([slide.code, slide.report.errors[0].fix]).toEqual([2, expect.stringContaining('harness.setup')]);
});

test('a variable that leads into the checkout leads each tree to its own files', async () => {
  const play = `exports.play = () => ({ x: require(process.env.TABLE).hp + require(process.env.TOOL) });`;
  const project = game({ module: 'play.js' }, { ...lock, 'play.js': play }).write({ 'out/tool.json': '1' });
  const env = { TABLE: project.path('balance.json'), TOOL: project.path('out/tool.json') };
  expect(sides(await check(project.replace('balance.json', '30', '50'), [], env))).toEqual([31, 51]);
});

test('a script that is no longer executable is played again', async () => {
  const project = game({ command: './play.sh {seed}' }, { 'play.sh': `#!/bin/sh\necho '{"x":1}'\n` });
  chmodSync(project.path('play.sh'), 0o755);
  project.commit();
  expect(sides(await check(project))).toEqual([1, 1]);
  chmodSync(project.path('play.sh'), 0o644);
  expect((await check(project)).code).toBe(2);
});

const commit = (digit) => `git+ssh://git@example.invalid/dice.git#${digit.repeat(40)}`;
const npmLock = (entry) => ({ packages: { 'node_modules/dice': { version: '1.0.0', ...entry } } });
const pnpmLock = (hash) => `packages:\n  dice@1.0.0:\n    resolution: {integrity: sha512-${hash}==}\n`;

test.each([
  ['package-lock.json', npmLock({ version: '2.0.0' }), '.package-lock.json', npmLock({})],
  ['package-lock.json', npmLock({ resolved: commit('b') }), '.package-lock.json', npmLock({ resolved: commit('a') })],
  ['pnpm-lock.yaml', pnpmLock('new'), '.pnpm/lock.yaml', pnpmLock('old')],
])('packages that were installed from another %s are not borrowed (%#)', async (name, locked, record, installed) => {
  const files = { '.gitignore': 'node_modules\n', [name]: locked, 'play.js': reads('dice') };
  const project = game({ module: 'play.js' }, files);
  install(project, { 'node_modules/dice/index.js': 'exports.hp = 6;', [`node_modules/${record}`]: installed });
  const run = () => project.json(['run', 'casual', '--seed', '1']);
  expect((await run()).report.errors[0].fix).toContain(`were not installed from ${name}`);
  install(project, { [`node_modules/${record}`]: locked });
  expect((await run()).report.metrics).toEqual({ x: 6 });
});

test.each([
  ['a version', (hp) => ({ 'node_modules/dice/package.json': { version: `${hp}.0.0` } })],
  ['a checksum', (hp) => ({ 'node_modules/.yarn-integrity': `"dice.tgz#${String(hp).repeat(40)}"` })],
  ['a Python package', (hp) => ({ [`.venv/lib/python3/site-packages/dice-${hp}.dist-info/RECORD`]: '' })],
])('runs are played again after an install that changes %s', async (_, record) => {
  const files = { '.gitignore': 'node_modules\n.venv\n', 'package.json': { dependencies: { dice: '*' } } };
  const project = game({ module: 'play.js' }, { ...files, 'play.js': reads('dice') });
  for (const hp of [6, 8]) {
    install(project, { 'node_modules/dice/index.js': `exports.hp = ${hp};`, ...record(hp) });
    expect(sides(await check(project))).toEqual([hp, hp]);
  }
});

test('a setup that reads the tables sees the edits', async () => {
  const project = game({ module: 'play.js', setup: 'cp balance.json made.json' }, { 'play.js': reads('./made.json') });
  expect(sides(await check(project, ['--set', 'hp=31']))).toEqual([30, 31]);
});

test("copies share folders, and none sees another's edits, output or litter", async () => {
  const values = (size) => Object.fromEntries([...'abcdefgh'].map((key) => [key, size]));
  const project = game(
    { module: 'play.js', setup: 'echo setup >> "$LOG"', build: 'node build.js' },
    {
      ...lock,
      'balance.json': values(1),
      'count.txt': '',
      'build.js': `const fs = require('fs');
        fs.mkdirSync('out');
        fs.copyFileSync('balance.json', 'out/made.json');
        fs.appendFileSync('count.txt', 'x');
        fs.appendFileSync(process.env.LOG, 'build ' + fs.readFileSync('count.txt') + '\\n');`,
      'play.js': `exports.play = () => ({ x: require('./out/made.json').f });`,
    },
    { playtests: { casual: { bands: { x: { max: 1.5, judge: 'estimate', runs: 1 } } } } },
  );
  const { report } = await check(project.write({ 'balance.json': values(2) }), ['--jobs', '1']);
  expect(report.bands[0].causes).toEqual(['balance.json:f']);
  const count = (line) => logged(project).filter((other) => other === line).length;
  expect(count('setup')).toBeLessThanOrEqual(3);
  expect(count('build x')).toBeGreaterThan(4);
  expect(new Set(logged(project))).toEqual(new Set(['setup', 'build x']));
});

test('what a check writes reaches no other check', async () => {
  const checks = { one: 'test ! -e mark && touch mark', two: 'test ! -e mark && touch mark && true' };
  const { code, report } = await check(game(undefined, {}, { playtests: undefined, checks }), ['--jobs', '1']);
  expect([code, report.checks.map(({ status }) => status)]).toEqual([0, ['holds', 'holds']]);
});
