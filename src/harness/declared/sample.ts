import type { DeclaredSource } from './declared-source.ts';

const share = 0.01;
// One replay often agrees by chance, so small suites get more than their share.
const leastInAll = 16;
const leastPerScenario = 4;

export type Sample = Map<DeclaredSource, number[]>;

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/**
 * About 1% of each scenario's reused runs, dealt evenly among its fixtures. Fixtures go in the order of their hashes,
 * which favours no roster entry and changes with the game. Nothing depends on which of two games played a run first.
 */
export function sampleOf(sources: readonly DeclaredSource[]): Sample {
  const sample: Sample = new Map();
  const scenarios = grouped(sources, ({ fixture }) => fixture.scenario);
  for (const members of scenarios.values()) {
    const total = members.reduce((sum, { taken }) => sum + taken.size, 0);
    const least = Math.max(leastPerScenario, Math.ceil(leastInAll / scenarios.size));
    let left = Math.min(total, Math.max(least, Math.ceil(total * share)));
    const circles = [...grouped(members, ({ circle }) => circle.key)].sort(([a], [b]) => (a < b ? -1 : 1));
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
