import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { seedsOf } from '../../src/bands/seeds.ts';
import { boundedSample, rateSample, tallyOf } from '../../src/stats/bounded.ts';
import { looks } from '../../src/stats/looks.ts';
import { percentileSample } from '../../src/stats/percentile.ts';
import { unboundedSample } from '../../src/stats/unbounded.ts';

const seeded = { seed: 7, numRuns: 150 };
const values = fc.array(fc.integer({ min: 0, max: 100 }), { minLength: 20, maxLength: 120 });

test('the evidence is the average wealth of the nine bets', () => {
  // 10 wins in 10 against a rate of ½ multiply each stake c by (1 + c)¹⁰. Their mean is 121.81.
  const margin = rateSample(10, 10).against('max', 0.5);
  expect([margin.isOutside(121.8), margin.isOutside(121.82)]).toEqual([true, false]);
});

test('an interval holds its estimate, and widens with the evidence asked for', () => {
  fc.assert(
    fc.property(values, (runs) => {
      for (const sample of [
        boundedSample(tallyOf(runs), [0, 100]),
        unboundedSample(runs),
        percentileSample(runs, 0.5),
      ]) {
        const [narrow, wide = [-Infinity, Infinity]] = [sample.interval(20), sample.interval(2000)];
        const order = [wide[0], narrow[0], sample.estimate, narrow[1], wide[1]];
        expect(order.every((value, index) => index === 0 || order[index - 1] <= value + 1e-9)).toBe(true);
      }
    }),
    seeded,
  );
});

test('an edge is passed exactly when the interval leaves it out', () => {
  fc.assert(
    fc.property(values, fc.integer({ min: 0, max: 99 }), (runs, whole) => {
      const edge = whole + 0.5;
      for (const sample of [
        boundedSample(tallyOf(runs), [0, 100]),
        unboundedSample(runs),
        percentileSample(runs, 0.5),
      ]) {
        const [low, high] = sample.interval(20);
        expect([sample.against('max', edge).isOutside(20), sample.against('min', edge).isOutside(20)]).toEqual([
          low > edge,
          high < edge,
        ]);
      }
    }),
    seeded,
  );
});

test('looks rise in whole units to the limit', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 1, max: 300 }), (unit, units) => {
      const counts = looks(unit * units, unit, [200]);
      expect(counts.at(-1)).toBe(unit * units);
      expect(counts.every((count, index) => count % unit === 0 && count > (counts[index - 1] ?? 0))).toBe(true);
    }),
    seeded,
  );
  expect(looks(30, 1, [])).toEqual([16, 19, 22, 26, 30]);
});

test("seeds are in range, apart by scenario, and do not ruin a simple generator's first draw", () => {
  const [casual, expert] = ['casual', 'expert'].map((name) =>
    Array.from({ length: 4000 }, (_, index) => seedsOf(1, name)(index)),
  );
  expect(casual.every((seed) => Number.isInteger(seed) && seed >= 1 && seed < 2 ** 31)).toBe(true);
  expect(new Set([...casual, ...expert]).size).toBeGreaterThan(7995);
  const firstDraws = casual.map((seed) => ((seed * 16807) % 2147483647) / 2147483647);
  expect(firstDraws.filter((draw) => draw < 0.5).length / 4000).toBeCloseTo(0.5, 1);
});
