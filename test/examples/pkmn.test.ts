import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { projectRoot, repo } from '../support/repo.ts';

// Real battles are slow, so three entries stand in for the roster, under a band that needs few of them.
const [config, roster] = ['examples/pkmn/gate.yml', 'examples/pkmn/roster.csv'];
const game = repo({ '.gitignore': 'node_modules\n' }).copy('examples/pkmn', 'package.json', 'package-lock.json');
symlinkSync(join(projectRoot, 'node_modules'), game.path('node_modules'), 'junction');
const kept = game
  .read(roster)
  .split('\n')
  .filter((line) => /^(name|Venusaur|Charizard|Blastoise),/.test(line));
game.write({ [roster]: kept.join('\n') + '\n' });
game.replace(config, '{ min: 45%, max: 55% }', '{ min: 25%, max: 75% }').replace(config, 'max: 0.005', 'max: 0.05');
game.commit('Add the game');
const check = (...args) => game.json(['check', '--config', config, '--base', 'main', '--jobs', '1', ...args]);
const entries = (report) => report.bands.filter((band) => band.id.startsWith('arena/entries/'));

test('a harmless edit passes', async () => {
  const { code, report } = await check('--set', 'Venusaur.spe=81', '--only', 'arena/entries/*');
  expect({ code, errors: report.errors }).toEqual({ code: 0, errors: [] });
  expect(entries(report).map((band) => band.status)).toEqual(['holds', 'holds', 'holds']);
  expect(report.arena.notSupplied).toEqual([]);
});

test.each([
  ['a stat', 'Blastoise.hp', 400, roster],
  ['a move', 'Ice Beam.power', 300, 'examples/pkmn/moves.csv'],
])("a buff to %s reaches the engine and breaks the entry's band", async (_what, path, value, file) => {
  const { code, report } = await check('--set', `${path}=${value}`, '--only', 'arena/entries/Blastoise');
  expect(code).toBe(1);
  expect(entries(report)).toMatchObject([{ status: 'broken', edge: 'max', causes: [`${file}:${path}`] }]);
});
