import { isDeepStrictEqual } from 'node:util';
import type { Tree } from '../bands/band.ts';
import { confidence } from '../bands/describe.ts';
import { seedsOf } from '../bands/seeds.ts';
import type { LoadedConfig } from '../config/load.ts';
import type { Fixture } from '../harness/game.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import { counted } from '../shared/figures.ts';
import { commandLine } from '../shared/shell.ts';
import { bandAround, entryText } from '../tune/search/paste.ts';
import { planSearch, type SearchRequest, usualGoal } from '../tune/search/plan.ts';
import type { Confirmation, Goal, SearchResult } from '../tune/search/result.ts';
import { searchParams } from '../tune/search/search.ts';
import type { PlayOptions } from './options.ts';
import { withProject } from './project.ts';
import { proveTrees } from './proof.ts';
import { readSides } from './sides.ts';
import { withStage } from './stage.ts';
import { planSuite } from './suite.ts';
import { hasHarness } from './trees.ts';
import { readable } from './version.ts';

export interface SearchOptions extends PlayOptions, SearchRequest {
  /** Overrides `sampling.maxMinutes`. */
  maxMinutes?: number;
}

/** Climbs over the params of a playtest or named matchup, on the working tree. Rejects with a Fault. */
export function search(scenario: string, options: SearchOptions = {}): Promise<SearchResult> {
  return withProject(options, async (project) => {
    const sides = await readSides(project, { set: options.set, base: false });
    const { loaded, head } = sides;
    if (!hasHarness(loaded.config)) {
      const fix = 'Give "harness" one of module, process and command.';
      throw new Fault({ file: loaded.file, message: 'There is no harness to play the game.', fix });
    }
    const suite = planSuite(loaded, readable(head).tables, { seed: options.seed });
    const { seed, failEvidence } = suite;
    const plan = planSearch(scenario, options, { loaded, tables: head.tables, ...suite });
    const { fixture, budget } = plan;

    return withStage(project, sides, options, async (stage) => {
      const tree = stage.treeOf(head, 'head');
      await proveTrees(project, sides, stage, { head: tree }, { seed });
      const onStage = (name: string): void => stage.ticker.enter(name);
      const { result, findings } = await stage.runner
        .verified(async () => {
          const goal = plan.goal ?? (await usualGoal(plan, tree.game, seed));
          const found = await searchParams({ ...plan, goal, tree, seed, failEvidence, onStage });
          return { goal, ...found, paste: await pasteFor(found, { fixture, goal, tree, loaded, seed }) };
        })
        .catch((error: unknown) => {
          throw error instanceof OutOfTime ? outOfTime(stage.runner.counts.played) : error;
        });
      const replay = commandLine([
        ...['balance-gate', 'search', scenario, ...project.args, `--${result.goal.direction}`, result.goal.metric],
        ...(options.params ?? []).flatMap((param) => ['--param', param]),
        ...['--max-runs', String(budget), '--seed', String(seed)],
      ]);
      const method = { seed, budget, confidence, ...result.method, replay };
      return { scenario, ...result, held: plan.space.held, findings, method, runs: { ...stage.runner.counts } };
    });
  });
}

function outOfTime(played: number): Fault {
  return new Fault({
    message: `The time limit came after ${counted(played, 'run')}, before the search had a confirmed result.`,
    fix: 'Run it again to go on from the run store, raise --max-minutes, or lower --max-runs.',
  });
}

async function pasteFor(
  { outcome, best, share }: Confirmation,
  {
    fixture,
    goal,
    tree,
    loaded,
    seed,
  }: { fixture: Fixture; goal: Goal; tree: Tree; loaded: LoadedConfig; seed: number },
): Promise<SearchResult['paste']> {
  if (outcome !== 'better' || !best.figure) return undefined;
  const taken = { ...loaded.config.playtests, ...loaded.config.arena?.matchups };
  let name = `${fixture.scenario}-best`;
  for (let number = 2; Object.hasOwn(taken, name); number++) name = `${fixture.scenario}-best-${number}`;

  // The harness is told the scenario's name, and some choose their player by it.
  const seeds = [0, 1, 2, 3].map(seedsOf(seed, 'search', 'confirm', fixture.label));
  const own = { ...fixture, params: best.params };
  const renamed = { ...own, label: name, scenario: name };
  const [before, after] = await Promise.all(
    [own, renamed].map((each) =>
      tree.game.play(seeds.map((seed) => ({ fixture: each, seed }))).catch((error: unknown) => {
        if (!(error instanceof Fault) || error instanceof OutOfTime) throw error;
      }),
    ),
  );
  const replaces = loaded.config.harness?.seeded === false ? !after : !isDeepStrictEqual(before, after);
  const entry = replaces ? own : renamed;
  const text = entryText(entry, { [goal.metric]: bandAround(best.figure, share) }, loaded.file);
  return { under: fixture.duel ? 'arena.matchups' : 'playtests', name: entry.scenario, replaces, text };
}
