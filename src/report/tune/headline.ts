import { counted } from '../../shared/figures.ts';
import type { TuneResult } from '../../tune/result.ts';

/** What a tuning came to, in one sentence. */
export function tuneHeadline({ status, edits, goals, resisting, rounds, after }: TuneResult): string {
  const values = counted(edits.length, 'edit');
  const one = (singular: string, plural: string): string => (edits.length === 1 ? singular : plural);
  const mended = after.filter((band) => goals.includes(band.id) && !['broken', 'inherited'].includes(band.status));
  switch (status) {
    case 'running':
      return `Tune: ${counted(rounds.length, 'round')} so far`;
    case 'holds':
      return 'Tune: no band needs a repair';
    case 'repaired':
      return goals.length === 0
        ? `Tune: the bands hold with ${values}`
        : `Tune: ${values} ${one('brings', 'bring')} ${counted(goals.length, 'band')} back`;
    case 'partial':
      return `Tune: ${values} ${one('brings', 'bring')} ${counted(mended.length, 'band')} back, but ${counted(resisting.length, 'band resists', 'bands resist')}`;
    case 'not-found':
      return `Tune: found no repair for ${counted(goals.length, 'band')}`;
    case 'budget-spent':
      return 'Tune: found no repair within the budget';
  }
}
