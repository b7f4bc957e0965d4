import { renameSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { folder, repo } from '../support/repo.ts';
import { expectBlame, gameFiles, gate, harm } from './game.ts';

test('spaces and shell characters in the checkout, its folders, the store and the temporary folder', async () => {
  const at = "Tom's game (v2) é/";
  const game = repo({ ...gameFiles(at), 'my targets/the gate.yml': gate(at) });
  harm(game, at);
  const outside = folder({ 'temp #1 50%/.keep': '' });
  const cwd = outside.path('My Games & more');
  renameSync(game.dir, cwd);
  const env = { TMPDIR: outside.path('temp #1 50%'), BALANCE_GATE_CACHE: outside.path('run store') };
  const args = ['check', '--config', 'my targets/the gate.yml', '--out', '../the report'];
  const { report } = await game.json(args, { cwd, env });
  expectBlame(report, at);
  expect(report.method.replay).toMatch(/--config ['"]my targets\/the gate.yml['"]/);
  expect(JSON.parse(outside.read('the report/report.json')).verdict).toBe('fail');
});

test("a monorepo's configs judge their own games, from the root and from a package's folder", async () => {
  const [crypt, cave] = ['games/crypt/', 'games/cave/'];
  const game = repo({
    ...gameFiles(crypt),
    ...gameFiles(cave),
    [`${crypt}targets/gate.yml`]: gate(crypt),
    [`${cave}targets/gate.yml`]: gate(cave),
  });
  harm(game, crypt);
  const fromRoot = await game.json(['check', '--config', `${crypt}targets/gate.yml`]);
  expectBlame(fromRoot.report, crypt);
  const fromPackage = await game.json(['check'], { cwd: game.path(`${crypt}sim`) });
  expect({ ...fromPackage.report, runs: null }).toEqual({ ...fromRoot.report, runs: null });
  const other = await game.json(['check'], { cwd: game.path(cave) });
  expect(other.report).toMatchObject({ verdict: 'pass', changes: [], method: { config: `${cave}targets/gate.yml` } });
});

test('tables and a harness inside a submodule, edited and then committed there', async () => {
  const at = 'libs/core/';
  const inner = Object.entries(gameFiles(at)).map(([path, text]) => [path.slice(at.length), text]);
  const game = repo({ 'targets/gate.yml': gate(at) });
  game.git('-c', 'protocol.file.allow=always', 'submodule', 'add', repo(Object.fromEntries(inner)).dir, 'libs/core');
  game.commit();
  game.git('checkout', '-q', '-b', 'change');
  harm(game, at);
  expectBlame((await game.json(['check'])).report, at);

  game.git('-C', at, 'commit', '-qam', 'Buff the ghoul');
  game.commit();
  const { report } = await game.json(['check']);
  expectBlame(report, at);
  expect(report.method.head.uncommitted).toBe(false);
});

test('Windows-style paths in tables, addresses and flags', async () => {
  const config = gate();
  config.tables = ['.\\data\\*.csv'];
  config.playtests.casual.uses = ['data\\enemies.csv'];
  const game = repo({ ...gameFiles(), 'design/gate.yml': config, 'design/notes.md': '- Ghoul damage 12 → 22\n' });
  const { report } = await game.json([
    ...['check', '--config', 'design\\gate.yml', '--notes', '.\\design\\notes.md', '--out', 'out\\report'],
    ...['--set', 'data\\enemies.csv:Ghoul.damage=22'],
  ]);
  expectBlame(report);
  expect(report.changes).toMatchObject([{ file: 'data/enemies.csv', note: { status: 'ok' } }]);
  expect(JSON.parse(game.read('out/report/report.json')).verdict).toBe('fail');
});

test("Windows-style paths in the config's harness, notes, matrix and knobs", async () => {
  const config = {
    ...gate(),
    harness: { module: '.\\sim\\harness.ts', cwd: '.\\sim' },
    notes: { files: ['design\\*.md'] },
    knobs: { 'data\\enemies.csv:Ghoul.damage': { min: 5, max: 25, step: 1 } },
  };
  config.playtests.casual.matrix = { enemy: { table: 'data\\enemies.csv' } };
  const game = harm(repo({ ...gameFiles(), 'targets/gate.yml': config }));
  game.write({ 'design/notes.md': '- Ghoul damage 12 → 20\n' });
  const { report } = await game.json(['check', '--only', 'casual[enemy=Rat]']);
  expectBlame(report);
  expect(report.changes[0].note.status).toBe('wrong-number');
});
