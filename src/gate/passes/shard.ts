import { isOfRoster, mostRunsOf, type Tree } from '../../bands/band.ts';
import { judge } from '../../bands/judge.ts';
import { printsSummaries } from '../../bands/planning.ts';
import { playShare } from '../../bands/share.ts';
import { unlessFault } from '../../shared/fault.ts';
import type { CheckOptions } from '../options.ts';
import type { Sides } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { planSuite } from '../suite.ts';
import { bandsOfBase, chosen, type Trees } from './play.ts';

/** Most entries of a sound roster are decided within this many duels. */
const usualDuels = 1200;

/**
 * Plays one share of the runs into the store. Scenarios are dealt out whole, since each then stops when its bands are
 * decided, and those too few to go round are split by run. No shard can tell when an arena entry is decided, so
 * pairings are dealt out for a usual number of rounds.
 */
export async function fillShard(
  sides: Sides,
  stage: Stage,
  trees: Trees,
  options: CheckOptions,
  { index, count }: { index: number; count: number },
): Promise<void> {
  const suite = planSuite(sides.loaded, sides.head.tables, options);
  const { bands } = chosen(suite, sides, options.only);
  // Such runs are never stored, so the final job plays them all.
  if (sides.loaded.config.harness?.seeded === false) return;
  const isMine = (_: unknown, position: number): boolean => position % count === index - 1;
  const dealt = bands.filter((band) => !isOfRoster(band));
  const subjects = [...new Set(dealt.map(({ subject }) => subject))];
  const left = printsSummaries(sides.loaded.config) ? [] : subjects.splice(subjects.length - (subjects.length % count));
  const whole = new Set(subjects.filter(isMine));
  const mine = dealt.filter(({ subject }) => whole.has(subject));
  const thinned = planSuite(sides.loaded, sides.head.tables, options);
  for (const scenario of thinned.scenarios) scenario.thin(index - 1, count);
  const split = chosen(thinned, sides, options.only).bands.filter(
    (band) => !isOfRoster(band) && left.includes(band.subject),
  );
  stage.ticker.enter(`Playing shard ${index}/${count}`, [...mine, ...split]);

  const roundsFor = bands.filter(isOfRoster).map((band) => {
    const most = mostRunsOf(band, suite.maxRuns);
    return Math.ceil((band.target.judge === 'estimate' ? most : Math.min(most, usualDuels)) / band.gauge.unit);
  });
  const duels = async (tree: Tree | undefined): Promise<void> => {
    const ledger = tree && roundsFor.length > 0 ? suite.arena.ledgerOf?.(tree) : undefined;
    await ledger?.upTo(ledger.all().filter(isMine), Math.max(...roundsFor));
  };
  const judging = { ...suite, ...trees, baseBands: bandsOfBase(sides), onLook: stage.ticker.onLook };
  await Promise.all([
    judge(mine, judging),
    // A share may reach past the runs that the verdict rests on, so a fault in it is the final job's to find.
    ...split.map((band) => unlessFault(playShare(band, judging, index - 1, count))),
    duels(trees.head),
  ]);
  // The final job says so if the base cannot be played.
  if (!trees.baseFault) await unlessFault(duels(trees.base));
}
