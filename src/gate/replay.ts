import { duelFixture } from '../arena/ledger.ts';
import type { Fixture, Metrics } from '../harness/game.ts';
import { Fault } from '../shared/fault.ts';
import { didYouMean } from '../shared/suggest.ts';
import type { PlayOptions } from './options.ts';
import { withProject } from './project.ts';
import { readSides, type Sides } from './sides.ts';
import { withStage } from './stage.ts';
import { checkedSeed, planSuite } from './suite.ts';
import { hasHarness, openTrees } from './trees.ts';
import { readable } from './version.ts';

export interface ReplayOptions extends PlayOptions {
  /** The run's own seed, as a report or an error gives it. */
  seed: number;
  /** Plays this ref's tree instead of the working tree. */
  base?: string;
  onOutput(text: string): void;
}

/** Plays one run of a scenario, a named matchup or a duel such as "knight vs mage". */
export function replay(
  scenario: string,
  options: ReplayOptions,
): Promise<{ scenario: string; seed: number; metrics: Metrics }> {
  return withProject(options, async (project) => {
    const seed = checkedSeed(options.seed);
    const sides = await readSides(project, { set: options.set, base: options.base ?? false });
    if (!hasHarness(sides.loaded.config)) {
      const fix = 'Give "harness" one of module, process and command.';
      throw new Fault({ file: sides.loaded.file, message: 'There is no harness to play the game.', fix });
    }
    const fixture = fixtureNamed(scenario, sides);
    return withStage(project, sides, { ...options, cache: false, onProgress: undefined }, async (stage) => {
      const { head, base = head } = openTrees(project, sides, stage);
      return { scenario, seed, metrics: await base.game.replay({ fixture, seed }, (text) => options.onOutput(text)) };
    });
  });
}

function fixtureNamed(label: string, { head, loaded }: Sides): Fixture {
  const { scenarios, arena } = planSuite(loaded, readable(head).tables);
  const fixtures = scenarios.map(({ fixture }) => fixture);
  const named = fixtures.find((fixture) => fixture.label === label);
  if (named) return named;
  for (const a of arena.entries.filter((entry) => label.startsWith(`${entry} vs `))) {
    const b = label.slice(`${a} vs `.length);
    if (arena.entries.includes(b)) return duelFixture(loaded.config.arena ?? {}, a, b);
  }
  const stranger = label.includes(' vs ') && label.split(' vs ').find((side) => !arena.entries.includes(side));
  if (stranger && arena.entries.length > 0) {
    throw new Fault({ message: `"${stranger}" is not in the roster.`, fix: didYouMean(stranger, arena.entries) });
  }
  const labels = fixtures.map((fixture) => fixture.label);
  const mixes = labels.filter((other) => other.startsWith(`${label}[`));
  const duel = arena.entries.length > 0 ? ` A duel is written "${arena.entries[0]} vs ${arena.entries[1]}".` : '';
  throw new Fault({
    message: `There is no scenario "${label}".`,
    fix: didYouMean(label, mixes.length > 0 ? mixes : labels) + duel,
  });
}
