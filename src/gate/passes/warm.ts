import { playAhead } from '../../arena/warm.ts';
import { isOfRoster, mostRunsOf, type Tree } from '../../bands/band.ts';
import { unlessFault } from '../../shared/fault.ts';
import type { Stage } from '../stage.ts';
import type { Played } from './play.ts';

/** Fills the store for the changes to come. The verdict is in already, and nothing here can alter it. */
export async function warmStore(stage: Stage, head: Tree, { suite, bands }: Played): Promise<void> {
  const rounds = bands
    .map(({ settled }) => settled.band)
    .filter((band) => isOfRoster(band) && band.target.judge !== 'estimate')
    .map((band) => mostRunsOf(band, suite.maxRuns) / band.gauge.unit);
  const { arena, harness } = head.config;
  if (!suite.arena.ledgerOf || rounds.length === 0 || !arena?.independent || harness?.seeded === false) return;
  stage.ticker.enter('Warming the store');
  await unlessFault(playAhead(suite.arena.ledgerOf(head), Math.max(...rounds)));
}
