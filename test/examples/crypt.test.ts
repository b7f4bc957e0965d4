import { expect, test } from '@jest/globals';
import { repo } from '../support/repo.ts';

// The tests share one run store, so each plays only what its own change affects.
const game = repo().copy('examples/crypt', 'targets');
game.commit('Add the game');
const check = (...args) => game.json(['check', '--base', 'main', '--jobs', '1', ...args]);
const broken = (report) => report.bands.filter((band) => band.status === 'broken');

test('the game passes cleanly, through every pass', async () => {
  const { code, report } = await game.json(['check', '--no-base', '--jobs', '1']);
  expect({ code, verdict: report.verdict, errors: report.errors }).toEqual({ code: 0, verdict: 'pass', errors: [] });
  expect(report.bands.filter((band) => band.status !== 'holds')).toEqual([]);
  const ran = report.method.passes.filter((pass) => pass.status === 'ran').map((pass) => pass.name);
  expect(ran).toEqual(
    expect.arrayContaining(['tables', 'derived', 'parity', 'review', 'arena', 'pacing', 'playtests']),
  );

  expect(report.arena.roster).toHaveLength(24);
  expect(report.arena.notSupplied).toEqual([]);
  const { roster, matrix } = report.arena;
  expect(matrix[roster.indexOf('Warden')][roster.indexOf('Paladin')]).toBeLessThan(0.15);
});

test("a stronger Ghoul breaks the casual player's band, and is named as the cause", async () => {
  const { code, report } = await check('--set', 'Ghoul.damage=18');
  expect(code).toBe(1);
  expect(broken(report)).toContainEqual(
    expect.objectContaining({ id: 'playtests/casual/won', causes: ['examples/crypt/data/enemies.csv:Ghoul.damage'] }),
  );
  expect(broken(report).filter((band) => band.id.startsWith('arena/'))).toEqual([]);
  expect(report.findings).toContainEqual(expect.objectContaining({ rule: 'curve/wall', trend: 'new' }));
});

test('a stronger hero breaks its own band', async () => {
  const { code, report } = await check('--set', 'Knight.might=110', '--only', 'arena/entries/Knight');
  expect(code).toBe(1);
  expect(broken(report)).toMatchObject([{ id: 'arena/entries/Knight', edge: 'max' }]);
  expect(report.arena.shifts.filter((shift) => shift.a !== 'Knight')).toEqual([]);
});
