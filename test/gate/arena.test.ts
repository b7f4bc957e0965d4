import { expect, test } from '@jest/globals';
import { balance, bandOf, gate, rulesOf, toy } from './toy.ts';

const roster = (powers) => ({ roster: Object.entries(powers).map(([id, power]) => ({ id, power })) });
const arena = {
  roster: { table: 'balance.json:roster' },
  winRate: { min: '42%', max: '58%' },
  nashGap: { max: 0.005 },
  matchups: { mirror: { a: 'knight', b: 'knight', bands: { 'winner=a': { min: '45%', max: '55%' } } } },
};

test('a buff breaks its entry, and a note that calls it a nerf is contradicted', async () => {
  const game = toy(gate({ arena })).write({
    'balance.json': balance(roster({ knight: 220, mage: 100, rogue: 100 })),
    'notes.md': '- Nerfed the knight: power 100 → 220\n',
  });
  const { code, report } = await game.json(['check', '--notes', 'notes.md']);
  expect(code).toBe(1);
  expect(bandOf(report, 'arena/entries/knight')).toMatchObject({
    status: 'broken',
    edge: 'max',
    causes: ['balance.json:roster.knight.power'],
  });
  expect(bandOf(report, 'arena/nashGap')).toMatchObject({ status: 'broken', approximate: true });
  expect(bandOf(report, 'arena/matchups/mirror/winner=a').status).toBe('holds');
  expect(report.reach).toMatchObject([{ scope: 'local', touches: ['knight'] }]);
  expect(rulesOf(report)).toContain('notes/contradicted');
});

test('a first seat that wins 60% shows in the mirror, and blames no entry', async () => {
  const { report } = await toy(gate({ arena }))
    .write({ 'balance.json': balance({ seatBias: 0.1 }) })
    .json(['check']);
  expect(report.bands.filter(({ status }) => status === 'broken').map(({ id }) => id)).toEqual([
    'arena/matchups/mirror/winner=a',
  ]);
  expect(report.arena.firstSeat.interval[0]).toBeGreaterThan(0.5);
});

test('a new entry has no base, and the others keep theirs', async () => {
  const game = toy(gate({ arena })).write({
    'balance.json': balance(roster({ knight: 100, mage: 100, rogue: 100, monk: 100 })),
  });
  const { code, report } = await game.json(['check']);
  expect([code, report.verdict]).toEqual([0, 'pass']);
  expect(bandOf(report, 'arena/entries/monk')).not.toHaveProperty('base');
  expect(bandOf(report, 'arena/entries/mage').base.runs).toBeGreaterThan(0);
  expect(report.reach).toMatchObject([{ touches: ['monk'] }]);
});

test("of two entries, reach names the one that changed, and both for a value that is neither's", async () => {
  const config = gate({ arena: { roster: arena.roster, winRate: { min: '20%' } } });
  const game = toy(config, { seatBias: 0, ...roster({ knight: 100, mage: 100 }) });
  game.write({ 'balance.json': balance({ seatBias: 0.2, ...roster({ knight: 100, mage: 150 }) }) });
  const { reach } = (await game.json(['check'])).report;
  expect(Object.fromEntries(reach.map(({ address, scope, touches }) => [address, [scope, ...touches]]))).toEqual({
    'balance.json:roster.mage.power': ['local', 'mage'],
    'balance.json:seatBias': ['shared', 'knight', 'mage'],
  });
});

test('a renamed entry is one entry', async () => {
  const game = toy(
    gate({ arena: { roster: arena.roster, winRate: { min: '20%' } } }),
    roster({ a: 90, b: 99, c: 110 }),
  );
  game.write({ 'balance.json': balance(roster({ a: 90, friar: 99, c: 110 })) });
  expect((await game.json(['check'])).report.reach).toMatchObject([{ scope: 'local', touches: ['friar'] }]);
});

test('`run` plays one duel', async () => {
  const game = toy(gate({ arena }));
  const { report } = await game.json(['run', 'knight vs mage', '--seed', '5']);
  expect(report.metrics.winner).toMatch(/^[ab]$/);
  expect((await game.json(['run', 'knight vs mgae', '--seed', '5'])).report.errors[0].fix).toBe('Did you mean "mage"?');
});
