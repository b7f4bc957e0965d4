import type { Band, Tree } from '../../bands/band.ts';
import { arenaDefaults, type ArenaConfig } from '../../config/sections/arena.ts';
import type { BandConfig } from '../../config/sections/bands.ts';
import { amountOf } from '../../config/sections/common.ts';
import { rateEdges, rateReach } from './edges.ts';
import type { Proposal } from './proposals.ts';

/** These bands may be wider than the usual ones that held the roster until now, and loosening needs a reason. */
const why = 'Set around the results of balance-gate calibrate';

/** An entry further than this from 50% would sit too near an edge of the common band. */
const nearEven = 0.05;

/** An entry's own band takes from `winRate` any edge that it leaves out. */
const open = { min: '0%', max: '100%' };

/** The roster's bands that the config does not state. `bands` measure every entry and the Nash gap. */
export async function proposeRoster(
  arena: ArenaConfig,
  bands: readonly Band[],
  tree: Tree,
  { runs, fewRuns }: { runs: number; fewRuns?: number },
): Promise<Proposal[]> {
  if (arena.winRate && arena.nashGap) return [];
  const readings = await Promise.all(
    bands.map(async ({ id, subject, gauge }) => {
      const whole = Math.max(gauge.least ?? 0, Math.ceil(runs / gauge.unit) * gauge.unit);
      return { isGap: id === 'arena/nashGap', subject, ...(await gauge.read(tree, whole)).sample };
    }),
  );
  const entries = readings.filter(({ isGap }) => !isGap);
  const mode: BandConfig = { ...(fewRuns !== undefined && { runs: fewRuns }), why };
  // An arena that limits its own runs needs the room that so few call for.
  const count = Math.min(entries[0]!.count, fewRuns ?? arena.runs ?? Infinity);
  const even = rateReach(0.5, count);
  const proposals: Proposal[] = [];
  if (!arena.winRate) {
    proposals.push({ path: ['arena', 'winRate'], band: { ...open, ...rateEdges([even]), ...mode } });
    // One band wide enough for the outliers would guard nobody else.
    for (const { subject, estimate } of entries) {
      if (Math.abs(estimate - 0.5) <= nearEven || Object.hasOwn(arena.entries ?? {}, subject)) continue;
      const band = { ...open, ...rateEdges([rateReach(estimate, count)]) };
      proposals.push({ path: ['arena', 'entries', subject], band });
    }
  }
  const gap = readings.find(({ isGap }) => isGap);
  if (!arena.nashGap && gap) {
    // The gap is a mean square, so this is that of a roster whose entries all lie a little further from even.
    const wider = (Math.sqrt(gap.estimate) + even.room / 2) ** 2;
    const max = Math.max(amountOf(arenaDefaults.nashGap.max), Number(wider.toPrecision(2)));
    proposals.push({ path: ['arena', 'nashGap'], band: { max, ...mode } });
  }
  return proposals;
}
