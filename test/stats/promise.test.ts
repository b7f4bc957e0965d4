import { expect, test } from '@jest/globals';
import { confidence } from '../../src/bands/describe.ts';
import { contradicts, isRed, judgeSuites, misses, onEdges, runsOf, shareOf } from './simulation.ts';

// Death-rate windows, persona bands and win rates of the usual widths.
const suite = [
  { rate: 0.02, max: 0.05 },
  { rate: 0.06, max: 0.12 },
  { rate: 0.1, min: 0.02, max: 0.3 },
  { rate: 0.18, min: 0.08, max: 0.3 },
  { rate: 0.55, min: 0.45, max: 0.65 },
  { rate: 0.48, min: 0.4, max: 0.6 },
  { rate: 0.78, min: 0.7, max: 0.9 },
  { rate: 0.7, min: 0.35 },
  { rate: 0.94, min: 0.8 },
  { rate: 0.985, min: 0.95 },
];

test('with every band exactly on an edge, at most 1% of suites fail', async () => {
  const results = await judgeSuites(onEdges(suite), 800, 1);
  expect(shareOf(results, isRed)).toBeLessThanOrEqual(0.01);
  const bands = results.flatMap((result) => result.bands);
  expect(bands.filter(contradicts)).toEqual([]);
  expect(new Set(bands.map(({ status }) => status))).toContain('undecided');
});

test('a band 10 points outside is caught at least 99% of the time', async () => {
  const cases = misses(suite);
  const results = await judgeSuites(
    (trial) => {
      const { index, rate } = cases[trial % cases.length];
      return suite.map((band, at) => (at === index ? { ...band, rate } : band));
    },
    650,
    2,
  );
  const isCaught = ({ bands }, trial) => bands[cases[trial % cases.length].index].status === 'broken';
  expect(shareOf(results, isCaught)).toBeGreaterThanOrEqual(0.99);
  expect(results.flatMap((result) => result.bands).filter(contradicts)).toEqual([]);
});

test('a healthy suite passes in about a hundred runs a band', async () => {
  const results = await judgeSuites(() => suite, 200, 3);
  expect(results.filter(isRed)).toEqual([]);
  expect(results.reduce((sum, result) => sum + runsOf(result), 0) / results.length).toBeLessThan(1200);
});

test.each([0.01, 0.3, 0.43, 0.45, 0.55, 0.68])('the interval at the stop covers a true rate of %p', async (rate) => {
  const results = await judgeSuites(() => [{ rate, min: 0.45, max: 0.65 }], 400, 4);
  const covers = ({ bands: [{ interval }] }) => interval[0] <= rate && rate <= interval[1];
  expect(shareOf(results, covers)).toBeGreaterThanOrEqual(confidence);
});

test('an edge of 0% plays 300 runs, and its interval covers a rate that slips through', async () => {
  const [clean] = await judgeSuites(() => [{ rate: 0, max: 0 }], 1, 5);
  expect(clean.bands[0]).toMatchObject({ status: 'holds', runs: 300, interval: [0, expect.closeTo(0.00994, 5)] });
  const results = await judgeSuites(() => [{ rate: 0.011, max: 0 }], 400, 6);
  expect(shareOf(results, ({ bands: [{ interval }] }) => interval[0] <= 0.011 && 0.011 <= interval[1])).toBeGreaterThan(
    confidence,
  );
  expect(shareOf(results, isRed)).toBeGreaterThan(0.93);
});
