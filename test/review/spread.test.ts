import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { csv, faultOf, powers, review } from './design.ts';

const config = (more = {}) => ({ groups: { arms: { table: 'arms.csv', stat: 'power', ...more } } });
const spread = (byName, more?) => review(config(more), { 'arms.csv': powers(byName) });
const level = { M1: 100, M2: 100, M3: 100, M4: 100, M5: 100 };

test('10% is fine, just above it is watched, and 25% is a candidate, on both sides', async () => {
  const { calls, group } = await spread({ ...level, A: 125, B: 124, C: 111, D: 110, E: 90, F: 89, G: 76, H: 75 });
  // Deviations: five of 0, then 10, 10, 11, 11, 24, 24, 25, 25. The seventh is 10.
  expect(group.spread).toEqual({ median: 100, mad: 10, madRatio: 0.1, watch: [90, 110], candidate: [75, 125] });
  expect(calls).toEqual([
    'review/dominant A',
    'review/watch B',
    'review/watch C',
    'review/watch F',
    'review/watch G',
    'review/dead H',
  ]);
});

test('binary fractions do not move an option across an edge', async () => {
  const { calls } = await spread({ A: 0.3, B: 0.3, C: 0.3, D: 0.33, E: 0.27, F: 0.375, G: 0.225 });
  expect(calls).toEqual(['review/dominant F', 'review/dead G']);
});

test('a finding gives its place, figures and the edge, and the table alone names only candidates', async () => {
  const { findings, said, notSupplied, printed } = await spread({ A: 50, B: 50, C: 50, Big: 70, Small: 30, Near: 56 });
  expect(findings[0]).toMatchObject({
    subject: 'Big',
    severity: 'warn',
    file: 'arms.csv',
    line: 5,
    address: 'arms.csv:Big',
  });
  expect(said('Big')).toMatch(
    /candidate dominant.*70, \+40% from the median of 50 \(6 options, MAD\/M 0.06\).*at most 62\./,
  );
  expect(said('Small')).toContain('at least 38');
  expect(said('Near')).toContain('Fine means at most 55');
  expect(notSupplied).toEqual(['telemetry for arms']);
  expect(printed).toContain('Telemetry: not supplied');
});

test('an edge that is itself flagged is not offered as inside the band', async () => {
  expect((await spread({ ...level, A: 140 })).said('A')).toContain('at most 124');
  expect((await spread({ ...level, A: 140.5 })).said('A')).toContain('under 125');
});

test('a deliberate spread is flagged at 2 × MAD, and says so', async () => {
  // Median 100; deviations 0, 30, 30, 40, 60, 79, 80 give a MAD of 40.
  const { group, calls, said } = await spread({ A: 21, B: 60, C: 70, D: 100, E: 130, F: 160, G: 180 });
  expect(group).toMatchObject({ method: 'deliberate', spread: { mad: 40, madRatio: 0.4, candidate: [20, 180] } });
  expect(calls).toEqual(['review/dominant G']);
  expect(said('G')).toContain('deliberate');
});

test('MAD/M of exactly 0.25 is not deliberate', async () => {
  expect((await spread({ A: 75, B: 75, C: 100, D: 125, E: 125 })).group.method).toBe('bands');
});

test('where lower is better the directions swap', async () => {
  const { calls, said } = await spread({ ...level, Quick: 70, Slow: 130 }, { better: 'lower' });
  expect(calls).toEqual(['review/dominant Quick', 'review/dead Slow']);
  expect(said('Quick')).toContain('at least 76');
});

test('a negative median keeps higher as better, and a median of 0 is refused', async () => {
  expect((await spread({ A: -10, B: -10, C: -10, D: -5 })).calls).toEqual(['review/dominant D']);
  expect((await spread({ A: 0, B: 0, C: 0, D: 5 })).calls).toEqual(['review/refused arms']);
});

test('under 4 options there are pairwise ratios only, with the reason', async () => {
  const { group, calls, printed } = await spread({ A: 10, B: 40, C: 20 });
  expect(group.ratios).toEqual([
    { a: 'B', b: 'C', ratio: 2 },
    { a: 'B', b: 'A', ratio: 4 },
    { a: 'C', b: 'A', ratio: 2 },
  ]);
  expect(calls).toEqual([]);
  expect(printed).toMatch(/fewer than 4 options.*B to A: 4.00×/);
});

test('over 60 options, the flagged rows and each tenth are printed and the rest counted', async () => {
  const many = (count) =>
    Object.fromEntries(Array.from({ length: count }, (_, i) => [`U${i}`, i < 9 ? 500 : 1000 + i]));
  const { group, printed } = await spread(many(70));
  // The top seven, and nine flagged rows that include the bottom seven.
  expect(group.options.filter((option) => option.shown)).toHaveLength(16);
  expect(printed).toContain('Not shown: 54 options');
  expect((await spread(many(60))).printed).not.toContain('Not shown');
});

const party = csv(
  'name,role,power',
  ...['a', 'b', 'c', 'd'].flatMap((n) => [`tank-${n},tank,10`, `mage-${n},mage,${n === 'd' ? 130 : 100}`]),
);

test('roles are reviewed apart when the column is named', async () => {
  const { result, calls } = await review(config({ role: 'role' }), { 'arms.csv': party });
  expect(result.groups.map(({ role, spread }) => [role, spread.median])).toEqual([
    ['tank', 10],
    ['mage', 100],
  ]);
  expect(calls).toEqual(['review/dominant mage-d']);
});

test('mixed roles refuse that group and the others are reviewed', async () => {
  const groups = {
    party: { table: 'party.csv', stat: 'power' },
    stated: { table: 'arms.csv', stat: 'power', mixedRoles: true },
    arms: { table: 'arms.csv', stat: 'power' },
  };
  const { calls } = await review({ groups }, { 'party.csv': party, 'arms.csv': powers({ ...level, A: 200 }) });
  expect(calls).toEqual(['review/refused party', 'review/refused stated', 'review/dominant A']);
  expect((await review(config({ role: false }), { 'arms.csv': party })).group.options).toHaveLength(8);
});

test('thresholds come from the group, then from review, and reach the Method', async () => {
  const settings = { ...config({ candidate: '15%' }), review: { watch: '2%', candidate: '50%' } };
  const { calls, thresholds, formulas } = await review(settings, { 'arms.csv': powers({ ...level, A: 115, B: 103 }) });
  expect(calls).toEqual(['review/dominant A', 'review/watch B']);
  expect(thresholds).toMatchObject({ 'groups.arms.candidate': 0.15, 'review.watch': 0.02, 'review.minOptions': 4 });
  expect(formulas).toEqual({ 'groups.arms.stat': 'power' });
  expect(await faultOf(spread(level, { candidate: 25 }))).toContain('Write 25%');
});

test('a row with an empty stat is left out and said, and a heading row is passed over', async () => {
  const table = csv('name,cost,power', 'A,1,10', 'B,1,10', 'Expansion,,', 'C,1,10', 'D,1,10', 'E,1,', 'F,2,');
  const { calls, said, group } = await review(config(), { 'arms.csv': table });
  expect(calls).toEqual(['review/no-value E']);
  expect(said('E')).toContain('Left out of arms: E, F. The formula "power" has no value there, because power is empty');
  expect(group.options).toHaveLength(4);
});

test('a stat that follows a price or level is pointed out, and a formula shows its inputs', async () => {
  const table = (...tiers) => ({
    'arms.csv': csv('name,tier,power', ...tiers.map((tier, i) => `U${i},${tier},${10 + i * 2}`)),
  });
  const { group, said } = await review(config({ stat: 'power * 2' }), table(2, 1, 3, 4, 5, 6));
  // One swap of neighbours among six: 1 − 6 × 2 / (6 × 35).
  expect(group.follows).toEqual({ column: 'tier', correlation: expect.closeTo(33 / 35, 9) });
  expect(said('U5')).toMatch(/is 40 \(power 20\).*follows tier/);
  expect((await review(config(), table(3, 6, 1, 5, 2, 4))).group.follows).toBeUndefined();
});

test('a group that would judge nothing is a fault', async () => {
  expect(await faultOf(spread(level, { where: 'power > 900' }))).toContain('no row of arms.csv passes');
  expect(await faultOf(spread(level, { table: 'arm.csv' }))).toMatch(/gate.yml:\d+ groups.arms.table.*arms.csv/);
});

test('verdicts depend on neither the order of rows nor the unit', async () => {
  const stats = fc.array(fc.integer({ min: 1, max: 200 }), { minLength: 4, maxLength: 12 });
  const property = fc.asyncProperty(stats, fc.constantFrom(0.1, 3, 0.007), async (values, unit) => {
    const rows = values.map((value, index) => [`U${index}`, value]);
    const scaled = rows.toReversed().map(([name, value]) => [name, (value * unit).toFixed(3)]);
    const [a, b] = await Promise.all([rows, scaled].map((table) => spread(Object.fromEntries(table))));
    expect(b.calls.toSorted()).toEqual(a.calls.toSorted());
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
