import { symlinkSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { balance, casual, gate, rulesOf, toy, winBand } from './toy.ts';

const harder = balance({ cave: { danger: 0.5, length: 20 } });

test("a band loosened with no reason fails, by the base's edges, and passes with one", async () => {
  const game = toy(casual({ won: { ...winBand.won, why: 'A fair coin' } }));
  game.write({
    'balance.json': harder,
    'targets/gate.yml': casual({ won: { min: '10%', max: '65%', why: 'A fair coin' } }),
  });
  const { code, report } = await game.json(['check']);
  expect([code, report.bands[0].status, report.bands[0].min]).toEqual([1, 'broken', 0.45]);
  expect(report.findings[0]).toMatchObject({
    rule: 'band/loosened',
    message: expect.stringContaining('min 45% → 10%'),
  });

  const excused = await game
    .write({ 'targets/gate.yml': casual({ won: { min: '10%', max: '65%', why: 'Caves are meant to hurt' } }) })
    .json(['check']);
  expect([excused.code, excused.report.verdict, ...rulesOf(excused.report)]).toEqual([0, 'pass', 'band/moved']);
});

test('a config that is moved keeps the targets of the base', async () => {
  const game = toy(casual(winBand)).write({
    'balance.json': harder,
    'targets/gate.yml': null,
    'ci/gate.yml': casual({ won: { min: '10%', max: '65%' } }),
  });
  const { code, report } = await game.json(['check', '--config', 'ci/gate.yml']);
  expect([code, ...rulesOf(report)]).toEqual([1, 'band/loosened', 'band/broken']);
});

test('a dropped scenario is still judged until it is retired', async () => {
  const game = toy(casual(winBand)).write({
    'balance.json': harder,
    'targets/gate.yml': { version: 1, tables: ['balance.json'] },
  });
  const { code, report } = await game.json(['check']);
  expect([code, report.bands[0].status, ...rulesOf(report, 'error')]).toEqual([
    1,
    'broken',
    'band/loosened',
    'band/broken',
  ]);
  game.write({
    'targets/gate.yml': { version: 1, tables: ['balance.json'], retired: { 'playtests/casual': 'The cave was cut' } },
  });
  expect((await game.json(['check'])).report).toMatchObject({ verdict: 'pass', bands: [] });
});

test('a change cannot switch off the rule that would fail it, nor hide a table', async () => {
  const config = (more) => gate({ playtests: { casual: { bands: winBand } }, ...more });
  const game = toy(config({})).write({
    'balance.json': harder,
    'targets/gate.yml': config({
      rules: { 'band/broken': 'off', 'band/loosened': 'off' },
      tables: [{ files: 'balance.json', ignore: ['cave.*'] }],
    }),
  });
  const { code, report } = await game.json(['check']);
  expect([code, report.changes.length, ...rulesOf(report, 'error')]).toEqual([
    1,
    1,
    'band/loosened',
    'band/loosened',
    'band/loosened',
    'band/broken',
  ]);
});

test('a tightened band that the game misses is broken, not inherited', async () => {
  const { code, report } = await toy(casual(winBand))
    .write({ 'targets/gate.yml': casual({ won: { min: '45%', max: '45%' } }) })
    .json(['check']);
  expect([code, report.bands[0].status, ...rulesOf(report, 'error')]).toEqual([1, 'broken', 'band/broken']);
});

test('a renamed table is no drop and no change', async () => {
  const game = toy({ version: 1, tables: ['balance.json'] });
  game.git('mv', 'balance.json', 'tuning.json');
  const { report } = await game.write({ 'targets/gate.yml': { version: 1, tables: ['tuning.json'] } }).json(['check']);
  expect(report).toMatchObject({ verdict: 'pass', changes: [], findings: [] });
});

test('a table and a config that are links change when their targets do', async () => {
  const game = toy(casual(winBand));
  game.write({ 'common/values': game.read('balance.json'), 'common/targets': game.read('targets/gate.yml') });
  game.write({ 'balance.json': null, 'targets/gate.yml': null });
  symlinkSync('common/values', game.path('balance.json'));
  symlinkSync('../common/targets', game.path('targets/gate.yml'));
  game.commit();
  game.write({ 'common/values': harder, 'common/targets': casual({ won: { min: '10%', max: '65%' } }) });
  const { report } = await game.json(['check', '--base', 'HEAD']);
  expect(rulesOf(report, 'error')).toEqual(['band/loosened', 'band/broken']);
  expect(report.bands[0].causes).toEqual(['balance.json:cave.danger']);
});
