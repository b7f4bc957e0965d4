import { expect, test } from '@jest/globals';
import { arena, game, heroes, tune, valuesOf } from './game.ts';

const knobs = { 'heroes.csv:*.power': { min: 20, max: 400, step: 5 } };

test('evens out a roster for the Nash gap alone, with a patch that git takes', async () => {
  const config = { arena: { roster: arena.roster, independent: true, nashGap: { max: 0.005 } }, knobs };
  const made = game(config, { 'heroes.csv': heroes({ Knight: '300,plain', Rogue: '40,plain', Thief: '30,plain' }) });
  const { report } = await tune(made);
  expect(report.status).toBe('repaired');
  expect(Object.keys(valuesOf(report))).toEqual(['Knight.power', 'Rogue.power', 'Thief.power']);

  made.write({ 'fix.patch': report.patch }).git('apply', 'fix.patch');
  const rows = Object.fromEntries(report.edits.map(({ entity, after }) => [entity, `${after},plain`]));
  expect(made.read('heroes.csv')).toBe(heroes(rows));
  const { bands } = (await made.json(['check', '--no-base', '--seed', '77'])).report;
  expect(bands).toMatchObject([{ id: 'arena/nashGap', status: 'holds' }]);
});

test('prefers one shared value to many local ones', async () => {
  const mad = '100,mad';
  const config = { arena, knobs: { ...knobs, magic: { min: 10, max: 200 } } };
  const { report } = await tune(
    game(config, { 'heroes.csv': heroes({ Mage: mad, Witch: mad, Druid: mad, Bard: mad }) }),
  );
  expect(Object.keys(valuesOf(report))).toEqual(['magic']);
});

test('names an entry that resists, ranks its redesigns, and makes one only when it is picked', async () => {
  const candidate = (quote, style) => ({ entry: 'Witch', quote, set: { 'Witch.style': style } });
  const candidates = {
    rave: candidate('and prays.', 'mad'),
    paraphrase: candidate('lifts a curse', 'plain'),
    fragment: candidate('lifts an old cur', 'plain'),
    unknown: candidate('prays', 'holy'),
    bless: candidate('lifts an old curse', 'blessed'),
  };
  const made = game({ arena, knobs, redesign: { candidates } });
  made.write({ 'heroes.csv': heroes({ Witch: '100,cursed', Monk: '250,plain' }) });
  const { code, report } = await tune(made);

  expect(code).toBe(1);
  expect(report.status).toBe('partial');
  expect(Object.keys(valuesOf(report))).toEqual(['Monk.power']);
  expect(report.resisting).toMatchObject([{ entry: 'Witch', knobs: ['heroes.csv:Witch.power'] }]);
  expect(report.redesigns).toMatchObject([
    { name: 'bless', rank: 1, result: { status: 'holds' }, patch: expect.stringContaining('+Witch,100,blessed') },
    { name: 'rave', rank: 2, result: { status: 'broken' } },
    { name: 'paraphrase', status: 'rejected', reason: expect.stringContaining('word for word') },
    { name: 'fragment', status: 'rejected', reason: expect.stringContaining('word for word') },
    { name: 'unknown', status: 'rejected', reason: expect.stringContaining('cannot be played') },
  ]);
  expect(report.patch).not.toContain('blessed');

  const refused = await made.cli(['tune', '--pick', 'paraphrase', '--apply']);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('word for word') });
  const picked = await tune(made, '--pick', 'bless', '--apply');
  expect(picked.report).toMatchObject({ status: 'repaired', applied: true });
  expect(made.read('heroes.csv')).toContain('Witch,100,blessed');
});
