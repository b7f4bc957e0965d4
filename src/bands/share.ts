import { unlessFault } from '../shared/fault.ts';
import { looks } from '../stats/looks.ts';
import type { Band } from './band.ts';
import type { Judging } from './judge.ts';
import { changeLimits, levelLimits } from './limits.ts';
import { blameRuns, mostRunsOf, neededRuns } from './settle.ts';

/** A run too many is played on every machine at once, and a run too few on the last one alone. */
const surplus = 1.5;

/**
 * Plays one machine's share of the runs that a band is likely to take, going by what that share shows. The band's
 * scenarios must be thinned to every `count`th seed from `first`.
 */
export async function playShare(band: Band, judging: Judging, first: number, count: number): Promise<void> {
  const { target, gauge } = band;
  const { head, failEvidence, maxRuns } = judging;
  const most = mostRunsOf(band, maxRuns);
  const own = Math.ceil((most - first) / count);
  let { base } = judging;
  for (const runs of own <= 0 ? [] : target.judge === 'estimate' ? [own] : looks(own, 1, [])) {
    const [{ sample, kind }, before] = await Promise.all([
      gauge.read(head, runs),
      base && unlessFault(gauge.read(base, runs)),
    ]);
    if (!before) base = undefined;
    const change = base && (await gauge.change?.(head, base, runs));
    const level = levelLimits(target, sample, most, kind === 'percentile');
    const limits = [...level, ...(change ? changeLimits(target, change) : [])];
    const least = limits.some(({ margin }) => margin.miss > 0) ? blameRuns : 0;
    if (runs * count >= Math.max(least, surplus * neededRuns({ limits, runs }, failEvidence))) break;
  }
  judging.onLook?.(band, 0);
}
