import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { parse } from 'yaml';
import { gate, toy } from '../gate/toy.ts';
import { projectRoot } from '../support/repo.ts';
import { validator } from './schemas.ts';
import { surface } from './surface.ts';

const read = (path) => readFileSync(join(projectRoot, path), 'utf8');
const v1 = 'test/package/fixtures/v1';
const reportFaults = validator(projectRoot, 'report');

/** The path of every key, with all items of a list as one. */
function keysOf(value, at = '') {
  if (typeof value !== 'object' || value === null) return [at];
  return Object.entries(value).flatMap(([key, item]) => keysOf(item, `${at}/${Array.isArray(value) ? '*' : key}`));
}

test("the published schema accepts the project's configs, and refuses a mistyped key", () => {
  const faults = validator(projectRoot, 'config');
  const examples = readdirSync(join(projectRoot, 'examples'), { recursive: true })
    .filter((path) => /\bgate\.ya?ml$/.test(path))
    .map((path) => `examples/${path}`);
  expect(examples).not.toEqual([]);
  for (const path of ['targets/gate.yml', `${v1}/gate.yml`, ...examples]) {
    expect([path, ...faults(parse(read(path), { merge: true }))]).toEqual([path]);
  }
  expect(faults({ version: 1, playtests: { casual: { bands: { won: { minimum: 0.4 } } } } })).not.toEqual([]);
});

test('a version-1 config still runs, and its report still has every key that version 1 had', async () => {
  const files = {
    'data/enemies.csv': 'id,damage,drops\nGhoul,12,axe\n',
    'data/weapons.csv':
      'id,damage,cooldown,cost,needs\ndagger,4,1,40,\nclub,8,2,80,dagger\naxe,13,3,130,club\nbow,17,4,170,axe\nstaff,40,5,400,bow\n',
    'picks.csv':
      'option,picks,matches,wins\ndagger,500,500,250\nclub,500,500,250\naxe,500,500,250\nbow,500,500,250\nstaff,3000,3000,2100\n',
    'src/config.ts': 'export const ui = { width: 80 };\nexport const tax = 3;\n',
    'excel/Weapons.txt': 'code\tdamage\naxe\t4\n',
  };
  const game = toy(read(`${v1}/gate.yml`), {}, files);
  game.replace('balance.json', '"danger": 0.2', '"danger": 0.5').replace('data/enemies.csv', '12', '18');
  game.write({ 'PATCH_NOTES.md': '- Ghoul damage 12 → 16\n' });
  const { report } = await game.json(['check']);
  expect(report.errors).toEqual([]);
  expect(reportFaults(report)).toEqual([]);

  const old = JSON.parse(read(`${v1}/report.json`));
  expect(reportFaults(old)).toEqual([]);
  expect(reportFaults({ ...old, verdict: 'fine' })).not.toEqual([]);
  const keys = new Set(keysOf(report));
  // Thresholds and formulas are named in words, which may improve.
  expect(keysOf(old).filter((key) => !keys.has(key) && !/^\/method\/(thresholds|formulas)\//.test(key))).toEqual([]);
  const verdicts = ({ verdict, bands }) => [verdict, bands.map(({ id, status, causes }) => [id, status, causes])];
  expect(verdicts(report)).toEqual(verdicts(old));
});

test('every name that version 1 made public is still there', () => {
  const released = parse(read(`${v1}/surface.yml`));
  const now = surface();
  const gone = Object.entries(released).flatMap(([part, names]) =>
    names
      .split(' ')
      .filter((name) => !now[part]?.includes(name))
      .map((name) => `${part}: ${name}`),
  );
  expect(gone).toEqual([]);
  const sections = released.config.split(' ').filter((key) => /^\w+$/.test(key));
  expect(Object.keys(parse(read(`${v1}/gate.yml`))).sort()).toEqual(sections.sort());
});

test("a process is sent version 1's requests", async () => {
  const once = { judge: 'estimate', runs: 1, params: { tier: 2 }, bands: { won: { min: '50%' } } };
  const config = { playtests: { casual: once }, arena: { matchups: { mirror: { a: 'knight', b: 'mage', ...once } } } };
  const game = toy(gate(config, { process: 'node serve.cjs' })).write({
    'serve.cjs': `require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      require('fs').appendFileSync(process.env.REQUESTS, line + '\\n');
      console.log(JSON.stringify({ id: JSON.parse(line).id, metrics: { won: true, winner: 'a' } }));
    });`,
  });
  const { report } = await game.json(['check', '--no-base'], { env: { REQUESTS: game.path('../requests') } });
  expect(report.verdict).toBe('pass');
  const requests = game.read('../requests').trim().split('\n').map(JSON.parse);
  const common = { id: expect.any(Number), params: { tier: 2 }, seed: expect.any(Number) };
  expect(requests.sort((a, b) => b.op.localeCompare(a.op))).toMatchObject([
    { ...common, op: 'play', scenario: 'casual' },
    { ...common, op: 'duel', scenario: 'mirror', a: 'knight', b: 'mage' },
  ]);
});
