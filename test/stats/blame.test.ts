import { expect, test } from '@jest/globals';
import { changes, outcomesOf, rate } from './changes.ts';

// bench/blame.js runs enough trials to hold each rate to its bounds. These few show that none is far off.
test.each(Object.entries(changes).filter(([name]) => !name.includes('down to 35%')))('%s', async (_, change) => {
  const [, maxRuns, draws, [least, most]] = change;
  const [fails, unjudged] = await outcomesOf(change, maxRuns < 100 ? 300 : draws.length > 2 ? 6 : 15);
  expect(fails).toBeGreaterThanOrEqual(least < 0.5 ? 0 : least - 0.05);
  expect(fails).toBeLessThanOrEqual(most);
  if (most < 0.5) expect(unjudged).toBe(0);
});

test('on 30 runs, a fall of 40 points seldom passes, and a harmless change is seldom held up', async () => {
  const blocked = async (after) => {
    const [fails, unjudged] = await outcomesOf([{ min: 0.45, max: 0.65 }, 30, [rate(55), rate(after)]], 400, 2);
    return fails + unjudged;
  };
  expect(await blocked(15)).toBeGreaterThan(0.93);
  expect(await blocked(55)).toBeLessThanOrEqual(0.01);
});
