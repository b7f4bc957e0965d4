import { expect, test } from '@jest/globals';
import { csv, faultOf, review } from './design.ts';

const arms = csv(
  'name,family,tier,cost,damage',
  'Sword2,sword,2,30,45',
  'Sword1,sword,1,10,20',
  'Sword3,sword,3,30,120',
  'Bow1,bow,1,20,20',
  'Bow2,bow,2,15,30',
);
const ruled = (rule) => review({ rowRules: { rule: { table: 'arms.csv', ...rule } } }, { 'arms.csv': arms });

test('a ladder rises within each family, in the order given', async () => {
  const ladder = { per: 'family', orderBy: 'tier' };
  const { calls, said } = await ruled({ ...ladder, rises: 'cost' });
  expect(calls).toEqual(['rows/ladder Sword3', 'rows/ladder Bow2']);
  expect(said('Bow2')).toContain('cost must rise, but goes from 20 for Bow1 to 15 for Bow2');
  expect((await ruled({ ...ladder, rises: 'cost', allowTies: true })).calls).toEqual(['rows/ladder Bow2']);
  expect((await ruled({ ...ladder, falls: 'cost', allowTies: true })).calls).toEqual(['rows/ladder Sword2']);
  expect((await ruled({ per: 'family', rises: 'damage' })).calls).toEqual(['rows/ladder Sword1']);
});

test('damage per gold stays within a multiple', async () => {
  // 1.5, 2, 4, 1 and 2.
  expect((await ruled({ ratio: { of: 'damage / cost', max: 3 } })).said('Sword3')).toContain(
    'Sword3 (4) has 4× that of Bow1 (1)',
  );
  expect((await ruled({ ratio: { of: 'damage / cost', max: 4 } })).calls).toEqual([]);
  expect((await ruled({ ratio: { of: 'damage - 20', max: 1000 } })).calls).toHaveLength(1);
});

test('a condition holds of every row, may look at the previous one, and shows its figures', async () => {
  expect((await ruled({ require: 'cost >= 15' })).calls).toEqual(['rows/require Sword1']);
  const { calls, said } = await ruled({ per: 'family', orderBy: 'tier', require: 'damage <= 2.5 * previous.damage' });
  expect(calls).toEqual(['rows/require Sword3']);
  expect(said('Sword3')).toContain('damage is 120, 2.5 * previous.damage is 112.5');
});

test('a condition with no table is judged once, and a rule that states nothing is a fault', async () => {
  expect((await ruled({ table: undefined, require: 'value("Bow1.cost") < value("Bow2.cost")' })).calls).toEqual([
    'rows/require rule',
  ]);
  expect(await faultOf(ruled({}))).toContain('states no rule');
});

const derived = (more) =>
  review(
    { derived: { worth: { table: 'arms.csv', where: 'family == "sword"', value: 'damage + cost', ...more } } },
    { 'arms.csv': arms },
  );

test('a derived value matches a formula, a list or a mapping within its tolerance', async () => {
  // The values are 75, 30 and 150.
  expect((await derived({ target: [75, 30, 143] })).calls).toEqual([]);
  expect((await derived({ target: [75, 30, 142] })).said('Sword3')).toContain('150 against a target of 142 (+5.6%)');
  expect((await derived({ by: 'tier', target: { 1: 25, 2: 100, 3: 150 }, tolerance: '20%' })).calls).toEqual([
    'derived/off-target Sword2',
  ]);
  expect((await derived({ target: { Sword1: 30, Sword2: 75 } })).calls).toEqual(['derived/no-target Sword3']);
  expect((await derived({ target: '15 * tier ^ 2 + 14', absoluteTolerance: 1 })).calls).toEqual([]);
  expect((await derived({ target: '15 * tier ^ 2 + 14', absoluteTolerance: 0.5 })).calls).toHaveLength(3);
  expect(await faultOf(derived({ target: [1, 2] }))).toContain('2 numbers for 3 rows');
});

const parity = (calculator, files = {}, more = {}) =>
  review(
    { parity: { sheet: { table: 'arms.csv', where: 'family == "bow"', game: 'damage', calculator, ...more } } },
    { 'arms.csv': arms, ...files },
  );

test('a calculator formula must agree exactly', async () => {
  expect((await parity('(0.1 + 0.2) * 100 - 10 * (2 - tier)')).calls).toEqual([]);
  const { calls, said } = await parity('10 + tier * 10.00001');
  expect(calls).toEqual(['parity/mismatch Bow1', 'parity/mismatch Bow2']);
  expect(said('Bow1')).toContain('the game gives Bow1 20 and the calculator 20.00001:');
  expect((await parity('10 + tier * 10.00001', {}, { tolerance: '1%' })).calls).toEqual([]);
});

test("a calculator's export is matched by name, and rows that one side lacks are found", async () => {
  const files = { 'calc.csv': csv('Weapon,Hit for', 'Bow1,21', 'Sword1,0', 'Sling,5') };
  const { calls, said } = await parity({ table: 'calc.csv', key: 'Weapon', value: 'Hit for' }, files);
  expect(calls).toEqual(['parity/mismatch Bow1', 'parity/missing Bow2', 'parity/missing Sling']);
  expect(said('Sling')).toContain('in the calculator but not in the game');
});
