import { isOfRoster, type Tree } from '../../bands/band.ts';
import { judge } from '../../bands/judge.ts';
import { mostRunsOf } from '../../bands/settle.ts';
import { unlessFault } from '../../shared/fault.ts';
import type { CheckOptions } from '../options.ts';
import type { Sides } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { planSuite } from '../suite.ts';
import { bandsOfBase, chosen } from './play.ts';

/** Most entries of a sound roster are decided within this many duels. */
const usualDuels = 1200;

/**
 * Plays one share of the runs into the store. Scenarios are dealt out whole, since each stops when its bands are
 * decided. No shard can tell when an arena entry is decided, so pairings are dealt out for a usual number of rounds.
 */
export async function fillShard(
  sides: Sides,
  stage: Stage,
  trees: { head: Tree; base?: Tree },
  options: CheckOptions,
  { index, count }: { index: number; count: number },
): Promise<void> {
  const suite = planSuite(sides.loaded, sides.head.tables, options);
  const { bands } = chosen(suite, sides, options.only);
  const isMine = (_: unknown, position: number): boolean => position % count === index - 1;
  const dealt = bands.filter((band) => !isOfRoster(band));
  const subjects = new Set([...new Set(dealt.map(({ subject }) => subject))].filter(isMine));
  const mine = dealt.filter(({ subject }) => subjects.has(subject));
  stage.ticker.enter(`Playing shard ${index}/${count}`, mine);

  const roundsFor = bands.filter(isOfRoster).map((band) => {
    const most = mostRunsOf(band, suite.maxRuns);
    return Math.ceil((band.target.judge === 'estimate' ? most : Math.min(most, usualDuels)) / band.gauge.unit);
  });
  const duels = async (tree: Tree | undefined): Promise<void> => {
    const ledger = tree && roundsFor.length > 0 ? suite.arena.ledgerOf?.(tree) : undefined;
    await ledger?.upTo(ledger.all().filter(isMine), Math.max(...roundsFor));
  };
  await Promise.all([
    judge(mine, { ...suite, ...trees, baseBands: bandsOfBase(sides), onLook: stage.ticker.onLook }),
    duels(trees.head),
  ]);
  // The final job says so if the base cannot be played.
  await unlessFault(duels(trees.base));
}
