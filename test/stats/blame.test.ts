import { expect, test } from '@jest/globals';
import { changes, outcomesOf } from './changes.ts';

// bench/blame.js runs enough trials to hold each rate to its bounds. These few show that none is far off.
test.each(Object.entries(changes).filter(([name]) => !name.includes('down to 35%')))('%s', async (_, change) => {
  const [, maxRuns, draws, [least, most]] = change;
  const [fails, unjudged] = await outcomesOf(change, maxRuns < 100 ? 300 : draws.length > 2 ? 6 : 15);
  expect(fails).toBeGreaterThanOrEqual(least < 0.5 ? 0 : least - 0.05);
  expect(fails).toBeLessThanOrEqual(most);
  if (most < 0.5) expect(unjudged).toBe(0);
});
