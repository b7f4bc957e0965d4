import { expect, test } from '@jest/globals';
import { reviewLoosenings } from '../../src/config/sections/review.ts';
import { configOf, csv, powers, review } from './design.ts';

const arms = { table: 'arms.csv', stat: 'power' };
const table = (more) => ({ 'arms.csv': powers({ M1: 1000, M2: 1000, M3: 1000, M4: 1000, M5: 1000, ...more }) });
const change = (before, after) => review({ groups: { arms } }, table(after), table(before));

test.each([
  [1000, 1300, ['review/dominant A new']],
  [1300, 1301, ['review/dominant A worse']],
  [1150, 1300, ['review/dominant A worse']],
  [700, 690, ['review/dead A worse']],
  [1300, 1300, ['review/dominant A standing']],
  [1400, 1300, ['review/dominant A standing']],
  [1300, 1150, ['review/watch A standing', 'review/dominant A resolved']],
  [1300, 1000, ['review/dominant A resolved']],
  [1300, 700, ['review/dead A new', 'review/dominant A resolved']],
])('%i to %i gives %j', async (before, after, expected) => {
  expect((await change({ A: before }, { A: after })).calls).toEqual(expected);
});

test('a worse finding gives the base figure and the value that did it', async () => {
  const { said, printed, touched } = await change({ A: 1300 }, { A: 1500 });
  expect(said('A')).toContain('On the base it was +30%. Changed: arms.csv:A.power 1300 → 1500.');
  expect(printed).toMatch(/"kind":"fold".*\(changed\).*1300 → 1500/);
  expect(touched).toEqual(['review']);
});

test('an untouched option is worse only when the median moves it a point', async () => {
  const median = (value) => ({ M1: value, M2: value, M3: value, M4: value, A: 1300 });
  expect((await change(median(1000), median(998))).calls).toEqual(['review/dominant A standing']);
  const { calls, said } = await change(median(1000), median(980));
  expect(calls).toEqual(['review/dominant A worse']);
  expect(said('A')).toContain('Its own stat did not change: the median moved from 1000.');
});

test('telemetry is said to predate a change to the stat', async () => {
  const plays = { 'plays.csv': csv('option,picks', 'A,10', 'M1,500', 'M2,500') };
  const settings = { groups: { arms: { ...arms, telemetry: 'plays.csv' } } };
  const { calls, said } = await review(
    settings,
    { ...table({ A: 1000 }), ...plays },
    { ...table({ A: 700 }), ...plays },
  );
  expect(calls).toContain('review/dead A standing');
  expect(said('A')).toContain('The telemetry predates this change');
});

test('a dead option that is buffed past the band is a new finding', async () => {
  const files = (A) => ({ ...table({ A }), 'plays.csv': csv('option,picks', 'A,10', 'M1,500', 'M2,500') });
  const { calls } = await review({ groups: { arms: { ...arms, telemetry: 'plays.csv' } } }, files(2000), files(700));
  expect(calls).toEqual(expect.arrayContaining(['review/hand-back A new', 'review/dead A resolved']));
});

test('a renamed option keeps its finding', async () => {
  const rows = (name) => ({
    'arms.csv': csv('name,power,cost,range,kind', 'A,10,1,1,a', 'B,10,2,2,b', 'C,10,3,3,c', `${name},20,4,4,d`),
  });
  expect((await review({ groups: { arms } }, rows('Greatbow'), rows('Longbow'))).calls).toEqual([
    'review/dominant Greatbow standing',
  ]);
});

test('a renamed option keeps its telemetry', async () => {
  const files = (name) => ({
    'arms.csv': csv('name,power,cost,range,kind', 'A,10,1,1,a', 'B,10,2,2,b', 'C,10,3,3,c', `${name},10,4,4,d`),
    'plays.csv': csv('option,picks', 'A,500', 'B,500', 'C,500', 'Sling,10'),
  });
  const { calls } = await review(
    { groups: { arms: { ...arms, telemetry: 'plays.csv' } } },
    files('Bola'),
    files('Sling'),
  );
  expect(calls).toEqual(['review/dead Bola standing']);
});

test('a base that cannot be reviewed makes the findings new, and says so', async () => {
  for (const base of [{}, { 'arms.csv': csv('name,cost', 'A,1', 'B,2') }]) {
    const { calls, notSupplied } = await review({ groups: { arms } }, table({ A: 1300 }), base);
    expect(calls).toEqual(['review/dominant A new']);
    expect(notSupplied.join()).toContain('a base for groups.arms');
  }
});

test('adding a review does not blame the change for what the tables had', async () => {
  const { calls, touched } = await review({ groups: { arms } }, table({ A: 1300 }), table({ A: 1300 }), {});
  expect([calls, touched]).toEqual([['review/dominant A standing'], ['review']]);
});

test('a broken condition is worse when it misses by more', async () => {
  const settings = { rowRules: { cap: { table: 'arms.csv', require: 'power <= 1000' } } };
  expect((await review(settings, table({ A: 1200, B: 1100 }), table({ A: 1100, B: 1200 }))).calls).toEqual([
    'rows/require A worse',
    'rows/require B standing',
  ]);
});

test('with no review configured there is no result', async () => {
  const { result, passes } = await review({}, table({}));
  expect([result, new Set(passes.map(({ status }) => status))]).toEqual([undefined, new Set(['not-supplied'])]);
});

const loosenings = (before, after) => reviewLoosenings(configOf(before).config, configOf(after).config);
const items = {
  groups: arms,
  rowRules: { table: 'arms.csv', rises: 'power', ratio: { of: 'power', max: 3 } },
  derived: { table: 'arms.csv', value: 'power', target: [1, 2] },
  references: { table: 'arms.csv', field: 'next', to: 'arms.csv', allow: ['none'] },
};

test.each(
  [
    ['groups', { candidate: '30%' }, 'candidate went from 0.25 to 30%'],
    ['groups', { underPicked: 0.1 }, 'underPicked went from 0.33 to 0.1'],
    ['groups', { where: 'power < 9' }, 'where was added'],
    ['groups', { paid: ['A'] }, 'paid was added'],
    ['groups', { stat: '1' }, 'stat was changed'],
    ['groups', { candidate: '20%', watch: 0.1, better: 'higher', telemetry: 't.csv', maxRows: 5, why: 'Tighter' }],
    ['rowRules', { ratio: { of: 'power', max: 4 } }, 'ratio.max went from 3 to 4'],
    ['rowRules', { rises: undefined }, 'rises was removed'],
    ['rowRules', { ratio: { of: 'power', max: 2 }, require: 'power > 0', allowTies: false }],
    ['derived', { target: [1, 3] }, 'target was changed'],
    ['derived', { tolerance: '6%' }, 'tolerance went from 0.05 to 6%'],
    ['derived', { tolerance: '4%' }],
    ['references', { allow: ['none', 'typo'] }, 'allow was changed'],
    ['references', { unused: false }, 'unused is no longer reviewed'],
    ['references', { allow: [] }],
  ].map(([section, edit, what]) => ({ section, edit, what })),
)('$section with $edit: $what', ({ section, edit, what }) => {
  const found = loosenings({ [section]: { x: items[section] } }, { [section]: { x: { ...items[section], ...edit } } });
  expect(found).toEqual(what ? [{ path: [section, 'x'], what: expect.stringContaining(what), dropped: false }] : []);
});

test('dropped items, dropped curve points and shared thresholds are each reported once', () => {
  const point = (minute, demand = 1) => ({ minute, demand, available: 2 });
  const before = { groups: { a: arms, b: arms }, curve: [point(0), point(5)] };
  const after = { groups: { a: arms }, curve: [point(0, 9)], review: { watch: '20%' } };
  expect(loosenings(before, after).map(({ path, dropped }) => [path.join('.'), dropped])).toEqual([
    ['groups.b', true],
    ['curve', false],
    ['review', false],
  ]);
  expect(loosenings({ curve: before.curve }, {})).toMatchObject([{ path: ['curve'], dropped: true }]);
  expect(loosenings({}, after)).toEqual([]);
});
