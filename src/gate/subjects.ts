import type { Subject } from '../adopt/calibrate/subject.ts';
import { duelFixture } from '../arena/ledger.ts';
import { seedsOf } from '../bands/seeds.ts';
import type { LoadedConfig } from '../config/load.ts';
import type { Table } from '../tables/tree.ts';
import { planSuite } from './suite.ts';

/** Played when the config has no scenario and no arena yet. */
export const firstScenario = 'default';

/** All that the config can play, on the seeds that `check` uses. */
export function subjectsOf(loaded: LoadedConfig, tables: readonly Table[], seed: number | undefined): Subject[] {
  const { config } = loaded;
  const isBare = Object.keys(config.playtests ?? {}).length === 0 && !config.arena;
  const planned = isBare ? { ...loaded, config: { ...config, playtests: { [firstScenario]: {} } } } : loaded;
  const suite = planSuite(planned, tables, { seed });
  const subjects = suite.scenarios.map((scenario): Subject => {
    const { label, scenario: name, duel } = scenario.fixture;
    const path = [...(duel ? ['arena', 'matchups'] : ['playtests']), name, 'bands'];
    return { label, path, run: (index) => scenario.run(index) };
  });
  const { entries } = suite.arena;
  if (entries.length === 0) return subjects;
  // Each entry takes the first seat in turn, and each pairing is played twice running, to show what the seed does.
  const run: Subject['run'] = (index) => {
    const turn = index >> 1;
    const lap = Math.floor(turn / entries.length);
    const a = entries[turn % entries.length]!;
    const b = entries[(turn + 1 + (lap % (entries.length - 1))) % entries.length]!;
    const round = 2 * Math.floor(lap / (entries.length - 1)) + (index & 1);
    return { fixture: duelFixture(config.arena ?? {}, a, b), seed: seedsOf(suite.seed, 'arena', a, b)(round) };
  };
  return [...subjects, { label: 'arena', run }];
}
