import { expect, test } from '@jest/globals';
import { csv, faultOf, review } from './design.ts';

const files = {
  'ships.json': [
    {
      id: 'skiff',
      hull: 'wood',
      parts: ['sail', 'gun', 'gun'],
      cargo: { sail: 2, gun: 1 },
      crew: 4,
      'top speed': 12,
      note: 'n/a',
      zero: 0,
      gun: { range: 7 },
    },
    { id: 'barge', hull: 'wood', crew: 12, armour: 3 },
  ],
  'parts.csv': csv('name,code,cost,8/6%', 'wood,W,100,1', 'sail,S,15,2', 'gun,G,40,'),
};
const computing = (value, table = 'ships.json', where = 'id == "skiff"') =>
  review({ derived: { it: { table, where, value, target: 0 } } }, files);

test.each([
  ['2 + 3 * 4 - 6 / 4', 12.5],
  ['2 * 3 ^ 2 + 2 ^ 3 ^ 2 + 2 ** 2', 534],
  ['-crew + 200 * 15%', 26],
  ['top speed', 12],
  ['row["top speed"] / crew + gun.range', 10],
  ['min(crew, 9, 7) + MAX(1, [2, 8]) + sum(1, 2) + mean(2, 4) + median(1, 9, 2)', 20],
  ['round(2.675, 2) + round(-0.5) + floor(0.1 * 3 * 10) + ceil(0.1 * 3 * 10)', 7.68],
  ['abs(-2) + sqrt(9) + pow(2, 3) + mod(-1, 5) + clamp(9, 0, 5) + ln(1)', 22],
  ['if(zero == 0, 1, 1 / zero) + (crew > 3 ? 10 : 20)', 11],
  ['if(crew >= 4 and hull = "wood" and not(crew < 4 or crew != 4) && !has(armour), 1, 2)', 1],
  ['if(0.1 + 0.2 == 0.3 and 0.1 + 0.2 <= 0.3, 1, 2)', 1],
  ['default(armour, 5)', 5],
  ['numbers("4-16")[1] + sum(numbers("1/2, -0.5")) + count(numbers(note))', 18.5],
  ['value("parts.csv:gun.cost") + value("wood.cost")', 140],
  ['sum(values("parts.csv:*.cost"))', 155],
  ['lookup("parts.csv", hull, "cost") + lookup("parts.csv", "G", "cost", "code")', 140],
  ['sum(lookup("parts.csv", parts).cost)', 95],
  ['sum(lookup("parts.csv", split("sail | gun", "|"), "cost"))', 55],
  ['sum(each(entries(cargo), it.value * lookup("parts.csv", it.key, "cost")))', 70],
  ['crew / sum(rows("ships.json").crew)', 0.25],
  ['count(filter(rows("parts.csv"), it.cost > crew * 5))', 2],
  ['mean(rows("parts.csv")["8/6%"])', 1.5],
  ['if(contains(parts, "gun") and contains(hull, "oo") and parts[0] == "sail", 1, 2)', 1],
])('%s is %d', async (formula, expected) => {
  expect((await computing(formula)).result.checks[0].rungs[0].value).toBeCloseTo(expected, 9);
});

test('what is the same for every row is shared, and what is not is not', async () => {
  const { result } = await computing(
    'max(rows("parts.csv").cost) + sum(each([1, 2], it * cost))',
    'parts.csv',
    'cost > 0',
  );
  expect(result.checks[0].rungs.map(({ value }) => value)).toEqual([400, 145, 220]);
});

test.each([
  ['crew / zero', 'it divides by zero, which is 0'],
  ['crew * armour', 'armour is empty'],
  ['crew * note', 'note is the text "n/a", not a number'],
  ['parts + 1', 'parts is a list, not a number'],
  ['sqrt(0 - crew)', 'sqrt(0 - crew) has no finite value'],
  ['if(1 < crew < 9, 1, 2)', '1 < crew is true, not a number'],
  ['lookup("parts.csv", "gnu", "cost")', 'parts.csv has no row "gnu"'],
  ['sum(rows("parts.csv").cosst)', 'parts.csv has no column "cosst". Did you mean "cost"?'],
  ['value("parts.csv:gun.cosst")', 'Did you mean'],
  ['row.constructor', 'has no column "constructor"'],
  ['gun.__proto__ + gun.constructor', 'gun.__proto__ is empty'],
])('%s is a fault that names the formula, the row and the cause', async (formula, cause) => {
  const fault = await faultOf(computing(formula));
  expect(fault).toContain(`The formula "${formula}" at derived.it.value has no value for skiff (ships.json:`);
  expect(fault).toContain(cause);
});

test.each([
  ['crwe * 2', 'Did you mean "crew"?'],
  ['speed * 2', 'write row["top speed"]'],
  ['top speed * 2', 'not one expression'],
  ['(crew + 1', 'Unclosed ('],
  ['maxx(1)', 'Did you mean "max"?'],
  ['clamp(1)', 'Write clamp(x, low, high)'],
  ['crew % 2', 'mod(a, b)'],
  ['crew.toFixed(1)', 'there is no function'],
  ['1+'.repeat(300) + '1', 'nests more than 200 deep'],
  ['('.repeat(3999), 'derived.it.value has no value'],
  ['1'.repeat(4001), 'longer than 4000'],
])('a formula that cannot be read says why (%#)', async (formula, cause) => {
  expect(await faultOf(computing(formula))).toContain(cause);
});

test('columns and rows may have the names of built-in properties', async () => {
  const table = csv('name,constructor,__proto__', '__proto__,2,3', 'constructor,4,5');
  const derived = { it: { table: 't.csv', value: 'constructor * __proto__', target: { constructor: 20 } } };
  const { calls, result } = await review({ derived }, { 't.csv': table });
  expect(result.checks[0].rungs).toEqual([{ name: 'constructor', value: 20, target: 20, holds: true }]);
  expect(calls).toEqual(['derived/no-target __proto__']);
});
