import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { fall, kinds, layouts, setUp } from './setups.ts';

const bands = { edges: { min: '40%', max: '60%' }, maxDrop: { maxDrop: '10%' } };
const noOps = [{ 'README.md': 'Read me\n' }, { 'menu.js': '// A screen that no run opens.\n' }];

// SETUPS=100 tries more than the suite has time for.
const numRuns = Number(process.env.SETUPS ?? 4);

test(
  'in any set-up, a 30-point break never passes, a change that does nothing never fails, and neither spoils the store',
  async () => {
    const setups = fc.record({
      layout: fc.constantFrom(...Object.keys(layouts)),
      kind: fc.constantFrom(...Object.keys(kinds)),
      band: fc.constantFrom(...Object.keys(bands)),
      isWarm: fc.boolean(),
      wasBroken: fc.boolean(),
      noOp: fc.constantFrom(...noOps),
    });
    const holds = fc.asyncProperty(setups, async ({ layout, kind, band, isWarm, wasBroken, noOp }) => {
      const { isBlind } = layouts[layout];
      const rate = wasBroken && !layout.includes('bundle') ? 0.3 : 0.5;
      const { game, check, branch } = setUp(layout, kind, { rate, won: bands[band] });
      if (isWarm) await check('--no-base', '--replay-all');
      branch(noOp);
      expect(isBlind ? [0, 2] : [0]).toContain((await check()).code);
      game.write(rate === 0.5 ? fall : { 'core/balance.json': { rate: 0 } }).commit();
      expect((await check()).code).toBe(isBlind ? 2 : 1);
      game.git('checkout', '-q', 'main');
      expect(Math.abs((await check()).report.bands[0].estimate - rate)).toBeLessThan(0.15);
    });
    await fc.assert(holds, { seed: 15, numRuns, endOnFailure: true });
  },
  numRuns * 30_000,
);
