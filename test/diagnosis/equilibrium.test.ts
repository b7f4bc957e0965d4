import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { equilibrium } from '../../src/stats/equilibrium.ts';
import { normalQuantile } from '../../src/stats/normal.ts';
import { wilson } from '../../src/stats/wilson.ts';

const near = (values, digits = 3) => values.map((value) => expect.closeTo(value, digits));
const hands = (kinds) => kinds.map((a) => kinds.map((b) => (a === b ? 0.5 : (a + 1) % 3 === b ? 1 : 0)));

test('rock-paper-scissors gives thirds', () => {
  expect(equilibrium(hands([0, 1, 2]))).toEqual(near([1 / 3, 1 / 3, 1 / 3]));
});

test('a duplicate shares the picks of its original', () => {
  expect(equilibrium(hands([0, 1, 2, 2]))).toEqual(near([1 / 3, 1 / 3, 1 / 6, 1 / 6]));
});

test.each([0.5, 0.01])('a strict ladder with a lead of %d gives all to the top', (lead) => {
  const ranks = [3, 0, 4, 1, 2];
  const ladder = ranks.map((a) => ranks.map((b) => 0.5 + Math.sign(a - b) * lead));
  expect(equilibrium(ladder)).toEqual(near([0, 0, 1, 0, 0]));
});

test('in an uneven cycle each entry is picked by the margin between the other two', () => {
  const cycle = [
    [0.5, 0.6, 0.2],
    [0.4, 0.5, 0.7],
    [0.8, 0.3, 0.5],
  ];
  expect(equilibrium(cycle)).toEqual(near([2 / 6, 3 / 6, 1 / 6]));
});

test('of many equilibria it takes the most even', () => {
  // The third entry beats any mix with more than a quarter of the first, and the fourth rules out the third itself.
  const game = [
    [0.5, 0.5, 0.2, 0.9],
    [0.5, 0.5, 0.6, 0.9],
    [0.8, 0.4, 0.5, 0.5],
    [0.1, 0.1, 0.5, 0.5],
  ];
  expect(equilibrium(game)).toEqual(near([0.25, 0.75, 0, 0]));
  expect(equilibrium(hands([0, 0]))).toEqual([0.5, 0.5]);
});

test('no entry beats the equilibrium, and copying an entry leaves it unbeaten and evenly split', () => {
  const cells = fc.array(fc.integer({ min: 0, max: 10 }), { minLength: 100, maxLength: 100 });
  const property = fc.property(fc.integer({ min: 2, max: 10 }), cells, (size, tenths) => {
    const ids = [...Array(size).keys(), 0];
    const rate = (a, b) => (a === b ? 0.5 : a < b ? tenths[a * 10 + b] / 10 : 1 - rate(b, a));
    const game = ids.map((a) => ids.map((b) => rate(a, b)));
    const picks = equilibrium(game);
    expect(picks.reduce((sum, share) => sum + share)).toBeCloseTo(1, 9);
    expect(picks[0]).toBeCloseTo(picks[size], 3);
    for (const row of game) expect(row.reduce((sum, cell, j) => sum + cell * picks[j], 0)).toBeLessThan(0.5001);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('normal quantiles and Wilson intervals match published values', () => {
  expect([0.5, 0.6, 0.975, 0.001, 1e-9].map(normalQuantile)).toEqual(
    near([0, 0.253347, 1.959964, -3.090232, -5.997807], 5),
  );
  expect(wilson(81, 263, 1.96)).toEqual(near([0.2553, 0.3662]));
  expect(wilson(0, 20, 1.96)).toEqual(near([0, 0.1611]));
  expect(wilson(0, 0, 1.96)).toEqual([0, 1]);
});
