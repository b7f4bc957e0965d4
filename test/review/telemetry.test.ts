import { expect, test } from '@jest/globals';
import { csv, faultOf, powers, review } from './design.ts';

const level = { A: 100, B: 100, C: 100, D: 100, E: 100 };
const header = 'option,picks,matches,wins';

function played(exported, { stats = level, telemetry = {}, file = 'plays.csv', ...more } = {}) {
  const groups = { arms: { table: 'arms.csv', stat: 'power', telemetry: { table: file, ...telemetry }, ...more } };
  return review({ groups }, { 'arms.csv': powers(stats), [file]: exported });
}

/** A has these figures, and four even rivals share the rest of the total. */
function plays(picks, matches, wins, total = 10_000) {
  return csv(
    header,
    `A,${picks},${matches},${wins}`,
    ...[...'BCDE'].map((name) => `${name},${(total - picks) / 4},1000,500`),
  );
}

test('dominant needs both m of 2.5 and a win rate 5 points up', async () => {
  const { calls, option } = await played(plays(5000, 5000, 2750));
  expect(calls).toEqual(['review/dominant A']);
  expect(option('A').picks).toMatchObject({ share: 0.5, multiple: 2.5, of: 10_000, flag: 'over' });
  expect(option('A').picks.margin).toBeCloseTo(1.96 * 0.005, 9);
  expect((await played(plays(5000, 5000, 2745))).calls).toEqual(['review/popular A']);
  expect((await played(plays(4980, 5000, 2750))).calls).toEqual(['review/watch A']);
});

test('m of 0.33 is dead and 0.34 is not', async () => {
  expect((await played(plays(660, 660, 330))).calls).toEqual(['review/dead A']);
  expect((await played(plays(680, 680, 340))).calls).toEqual([]);
});

test('there is no dead call unless total / N is 100', async () => {
  expect((await played(plays(20, 20, 10, 500))).calls).toEqual(['review/dead A']);
  const thin = await played(plays(19, 20, 10, 499));
  expect(thin.calls).toEqual([]);
  expect(thin.printed).toContain('too few matches for a dead call');
});

test.each([
  [30, 17.9],
  [100, 9.8],
  [385, 5.0],
  [1000, 3.1],
  [5000, 1.4],
])('the margin at %i matches is ±%f points', async (matches, points) => {
  expect((await played(plays(2000, matches, 10))).option('A').wins.margin * 100).toBeCloseTo(points, 1);
});

test('the floor is 385 for 5 points and 1,068 for 3', async () => {
  expect((await played(plays(2000, 385, 192))).option('A').wins.call).toBe('inside');
  expect((await played(plays(2000, 384, 192))).option('A').wins.call).toBe('too-small');
  expect((await played(plays(2000, 384, 192), { winRateBand: '3%' })).group.telemetry.floor).toBe(1068);
});

test('under the floor a call stands only when its deviation exceeds the margin', async () => {
  expect((await played(plays(2000, 100, 41))).calls).toEqual([]);
  const { calls, said } = await played(plays(2000, 100, 40));
  expect(calls).toEqual(['review/watch A']);
  expect(said('A')).toContain('the call stands (10.0 > 9.8)');
});

test("an asymmetric mode's own baseline is used and named", async () => {
  const { option, said } = await played(plays(2000, 1000, 600), { telemetry: { baseline: '58%' } });
  expect([option('A').wins.call, option('B').wins.call]).toEqual(['inside', 'below']);
  expect(said('B')).toContain('baseline of 58%');
});

test('a high win rate on a rare pick is put down to who picks it', async () => {
  const { option, said } = await played(plays(400, 400, 280));
  expect(option('A').verdict).toBe('dead');
  expect(said('A')).toContain('probably reflects who picks it');
});

test('percentages without counts give multiples and no dominant or dead call', async () => {
  const shares = csv('Option,Pick rate,Win rate', 'A,60%,65%', 'B,2%,40%', 'C,13%,50%', 'D,13%,50%', 'E,12%,50%');
  const { group, calls, printed } = await played(shares, { stats: { ...level, A: 150, B: 50 } });
  expect(group.options.map(({ picks }) => picks.multiple)).toEqual([3, 0.65, 0.65, 0.6, 0.1]);
  expect(calls).toEqual(['review/watch A', 'review/watch B']);
  expect(printed).toContain('60.0% (n not supplied)');
});

test('a bare 60 for a share is refused, with the mapping that reads it', async () => {
  const shares = csv('option,pick rate', 'A,60', 'B,10', 'C,10', 'D,10', 'E,10');
  expect(await faultOf(played(shares))).toMatch(/plays.csv:2 .*row\["pick rate"\] \/ 100/);
  const { option } = await played(shares, { telemetry: { columns: { pickShare: 'row["pick rate"] / 100' } } });
  expect(option('A').picks.multiple).toBe(3);
});

test('a locked option is divided by its eligible players, or else is confounded', async () => {
  const confounded = await played(plays(200, 200, 100), { locked: ['A'] });
  expect(confounded.calls).toEqual([]);
  expect(confounded.printed).toContain('availability-confounded');
  const withEligible = (eligible) =>
    played(plays(200, 200, `100,${eligible}`).replace(header, `${header},eligible`).replaceAll(',500\n', ',500,\n'), {
      locked: ['A'],
    });
  expect((await withEligible(1000)).option('A')).toMatchObject({ picks: { share: 0.2, multiple: 1 }, verdict: 'fine' });
  expect((await withEligible(4000)).calls).toEqual(['review/dead A']);
});

test('zero picks is a finding, and an absent row is missing data', async () => {
  expect((await played(plays(0, 0, 0))).said('A')).toMatch(/dead.*never picked/);
  expect((await played(plays(0, 0, 0, 40))).calls).toEqual(['review/unpicked A']);
  const absent = await played(plays(0, 0, 0).replace('A,0,0,0\n', ''));
  expect(absent.calls).toEqual(['review/missing-telemetry A']);
  expect(absent.notSupplied).toContain('telemetry for A');
  expect(absent.option('A').picks).toBeUndefined();
  expect(absent.option('B').picks.multiple).toBe(1);
});

test('a window under a week, or across patches, is provisional', async () => {
  const over = (telemetry) => played(plays(400, 400, 200), { telemetry });
  const week = await over({ from: '2026-03-01', to: '2026-03-07', patch: '1.10' });
  expect(week.printed).toContain('window 2026-03-01 to 2026-03-07 (7 days); patch 1.10');
  expect([week.group.telemetry.provisional, week.notSupplied]).toEqual([[], []]);
  expect((await over({ from: '2026-03-01', to: '2026-03-06' })).said('A')).toContain(
    'Provisional: the window is only 6 days',
  );
  expect((await over({ patch: ['1.3', '1.4'] })).said('A')).toContain('patch boundary');
  expect((await over({})).notSupplied).toEqual(['the telemetry window for arms', 'the telemetry patch for arms']);
  expect(await faultOf(over({ from: '2026-03-09', to: '2026-03-01' }))).toContain('in order');
});

test.each([
  ['sold for money', { paid: ['A'] }, 'paid'],
  ['opposite directions', { stats: { ...level, A: 60 } }, 'opposite'],
  ['mid-season', { rankedSeason: { owner: 'Live team' } }, 'ranked-season'],
])('%s: the numbers and no verdict', async (words, more, handBack) => {
  const { calls, option, said } = await played(plays(6000, 6000, 3600), more);
  expect(calls).toEqual(['review/hand-back A']);
  expect(option('A')).toMatchObject({ verdict: 'handed-back', handBack });
  expect(said('A')).toMatch(new RegExp(`${words}.*3.00×.*60%`));
  expect(said('A')).not.toMatch(/dominant|dead/);
  expect(said('A')).toMatch({ paid: /paid for/, opposite: /query.*build/, 'ranked-season': /Live team/ }[handBack]);
});

test('a strong option that nobody picks is handed back, and one that telemetry does not confirm is watched', async () => {
  const stats = { ...level, A: 150 };
  expect((await played(plays(200, 200, 100), { stats })).calls).toEqual(['review/hand-back A']);
  expect((await played(plays(2000, 2000, 1000), { stats })).calls).toEqual(['review/watch A']);
});

test('an export in another format is mapped, filtered and added up', async () => {
  const rows = [...'abcde'].flatMap((item) => [
    { item, mode: 'duel', build: 'v1', used: 100, won: 60, lost: 40 },
    { item, mode: 'duel', build: 'v2', used: 300, won: 140, lost: 160 },
    { item, mode: 'siege', build: 'v2', used: 900, won: 900, lost: 0 },
  ]);
  const columns = { option: 'item', picks: 'used', matches: 'won + lost', wins: 'won', patch: 'build' };
  const { option, group } = await played(
    { rows },
    { file: 'plays.json', telemetry: { columns, where: 'mode == "duel"' } },
  );
  expect(option('A')).toMatchObject({ picks: { count: 400, multiple: 1 }, wins: { rate: 0.5, matches: 400 } });
  expect(group.telemetry).toMatchObject({ patches: ['v1', 'v2'], provisional: ['it crosses a patch boundary'] });
});

test('a total row is no option, and a given total is spread over the picks in a match', async () => {
  const exported = `${plays(2000, 2000, 1000)}Total,10000,6000,3000\n`;
  expect((await played(exported)).group.telemetry).toMatchObject({ total: 10_000, options: 5, unmatched: [] });
  expect((await played(exported, { telemetry: { total: 20_000 } })).option('A').picks.multiple).toBe(0.5);
  expect((await played(exported, { telemetry: { total: 5000, picksPerMatch: 2 } })).option('A').picks.multiple).toBe(1);
  expect(await faultOf(played(exported, { telemetry: { total: 5000 } }))).toContain('picksPerMatch');
});

test.each([
  [plays(100, 100, 101), 'plays.csv:2 Telemetry for A: 101 wins are more than its 100 matches'],
  [plays(100, 100, 'n/a'), 'for A (plays.csv:2): wins is the text "n/a", not a number'],
  [csv('option,used', 'A,5', 'B,6'), 'has no column of picks or wins'],
  [csv('option,picks,wins', 'A,5,2', 'B,6,2'), 'has wins but no column of matches'],
  [csv(header, 'w_01,5,5,2', 'w_02,5,5,2'), 'it has "w_01", and the table has "A"'],
])('an export that cannot be trusted is a fault (%#)', async (exported, message) => {
  expect(await faultOf(played(exported))).toContain(message);
});

test('an absent export is a fault, unless it is optional', async () => {
  const absent = (telemetry) =>
    review({ groups: { arms: { table: 'arms.csv', stat: 'power', telemetry } } }, { 'arms.csv': powers(level) });
  expect(await faultOf(absent('plays.csv'))).toContain('there is no file plays.csv');
  expect((await absent({ table: 'plays.csv', optional: true })).notSupplied).toEqual(['telemetry for arms']);
});
