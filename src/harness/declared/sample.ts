import { groupBy } from '../../shared/group-by.ts';
import { total } from '../../shared/total.ts';
import type { DeclaredSource } from './declared-source.ts';

const share = 0.01;
// One replay often agrees by chance, so small suites get more than their share.
const leastInAll = 16;
const leastPerScenario = 4;
// A shift that breaks a band may alter one run in ten. A scenario that was decided in few runs takes a larger one.
const forVerdict = { runs: 32, share: 0.25 };

export type Sample = Map<DeclaredSource, number[]>;

const takenIn = (sources: readonly DeclaredSource[]): number => total(sources.map(({ taken }) => taken.size));

/**
 * Two games that took runs from each other rest on one claim, that they are alike. It is tested on the one that took
 * more in that scenario, which is playing anyway, so that the other need not be started for a handful of runs.
 */
function withoutMirrored(sources: readonly DeclaredSource[]): DeclaredSource[] {
  const takenBy = new Map<string, number>();
  for (const { game, taken } of sources) takenBy.set(game.id, (takenBy.get(game.id) ?? 0) + taken.size);
  return [...groupBy(sources, ({ circle }) => circle.key).values()].flatMap((circle) =>
    circle.filter(({ game: { id }, lenders }) => {
      const testsIt = (lender: string): boolean =>
        takenBy.get(lender)! > takenBy.get(id)! &&
        circle.some((other) => other.game.id === lender && String(other.lenders) === id);
      return !lenders.every(testsIt);
    }),
  );
}

/**
 * About 1% of each scenario's reused runs, and more of few, dealt evenly among its fixtures. Fixtures go in the order
 * of their hashes, which favours no roster entry and changes with the game.
 */
export function sampleOf(sources: readonly DeclaredSource[], judged: boolean): Sample {
  const sample: Sample = new Map();
  const scenarios = groupBy(sources, ({ fixture }) => fixture.scenario);
  for (const all of scenarios.values()) {
    const testers = withoutMirrored(all);
    const reused = takenIn(all);
    const least = Math.max(leastPerScenario, Math.ceil(leastInAll / scenarios.size));
    const enough = judged ? Math.min(forVerdict.runs, reused * forVerdict.share) : 0;
    let left = Math.min(reused, Math.ceil(Math.max(least, enough, reused * share)));
    const members = takenIn(testers) >= left ? testers : all;
    const circles = [...groupBy(members, ({ circle }) => circle.key)].sort(([a], [b]) => (a < b ? -1 : 1));
    const piles = circles.slice(0, left).map(([key, own]) => {
      const salt = parseInt(key.slice(-8), 16);
      const rank = (seed: number): number => Math.imul(seed ^ salt, 0x9e3779b1);
      return own
        .flatMap((source) => [...source.taken].map((seed) => ({ source, seed })))
        .sort((a, b) => rank(a.seed) - rank(b.seed) || (a.source.game.id < b.source.game.id ? -1 : 1));
    });
    for (let round = 0; left > 0; round++) {
      for (const pick of piles.map((pile) => pile[round])) {
        if (!pick || left === 0) continue;
        if (!sample.get(pick.source)?.push(pick.seed)) sample.set(pick.source, [pick.seed]);
        left--;
      }
    }
  }
  return sample;
}
