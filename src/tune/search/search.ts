import { meterOf, readColumn } from '../../bands/column.ts';
import { figureOf } from '../../bands/describe.ts';
import { seedsOf } from '../../bands/seeds.ts';
import { Scenario } from '../../bands/series.ts';
import { parseMetricKey } from '../../config/metric.ts';
import type { Fixture } from '../../harness/game.ts';
import { OutOfTime } from '../../harness/out-of-time.ts';
import { Fault } from '../../shared/fault.ts';
import { climb } from './climb.ts';
import { changeOf, confirm, type Confirming } from './confirm.ts';
import { mixesIn } from './moves.ts';
import type { Confirmation, SearchedParam, SearchResult } from './result.ts';
import { paramsAt, type Point, type Space, startOf } from './space.ts';
import { tidy } from './tidy.ts';
import { keyOf, type Played, Trials } from './trials.ts';

/** Shares of the budget: the fresh seeds of each of two players, the tidying, and the params' own effects. */
const [confirming, tidying, explaining] = [0.1, 0.04, 0.06];
/** The runs that are kept back for trying the metric and the pasted scenario. */
const probes = 9;
const mostFreshSeeds = 20_000;

export interface Searching extends Omit<Confirming, 'runs'> {
  fixture: Fixture;
  space: Space;
  seed: number;
  budget: number;
  onStage(stage: string): void;
}

export type Found = Confirmation &
  Pick<SearchResult, 'params' | 'failures'> & { method: Pick<SearchResult['method'], 'tried' | 'mixes' | 'settled'> };

export async function searchParams(searching: Searching): Promise<Found> {
  const { tree, goal, place, fixture, space, seed, budget } = searching;
  const { axes } = space;
  const key = parseMetricKey(goal.metric);
  const start = startOf(axes);
  const scenarioAt = scenarios(searching, 'climb');
  const freshAt = scenarios(searching, 'confirm');
  const failures = new Map<string, SearchResult['failures'][number]>();

  /** The scenario's own params must play. Others that do not are set aside and reported. */
  async function unlessFailing<T>(point: Point, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Fault) || error instanceof OutOfTime || keyOf(point) === keyOf(start)) throw error;
      // `balance-gate run` would play the scenario's own params.
      const { fix, ...problem } = error.problems[0]!;
      const params = paramsAt(space, point);
      failures.set(keyOf(point), {
        ...problem,
        fix: fix?.startsWith('Replay') ? undefined : fix,
        replay: undefined,
        params,
      });
      return undefined;
    }
  }
  const play = (point: Point, runs: number): Promise<Played | undefined> =>
    unlessFailing(point, async () => {
      const scenario = scenarioAt(point);
      const { values } = await readColumn(meterOf(scenario, key, place), tree.game, runs);
      return { values, traces: (await scenario.upTo(tree.game, runs)).traces.slice(0, runs) };
    });

  const trials = new Trials(play, goal.direction === 'maximise' ? 1 : -1, key.percentile);
  const runs = Math.min(mostFreshSeeds, Math.floor(budget * confirming));
  searching.onStage('Climbing');
  await trials.read([start], 1);
  const dice = seedsOf(seed, 'search', 'moves', fixture.label);
  const forClimb = Math.floor(budget * (1 - tidying - explaining)) - 2 * runs - probes;
  const climbed = await climb({ axes, trials, dice, budget: forClimb, mostRuns: runs });
  const tidied = await tidy(axes, trials, climbed.best, budget * tidying);

  searching.onStage('Confirming on fresh seeds');
  const confirmation = { ...searching, runs };
  const hasMoved = keyOf(tidied.best) !== keyOf(start);
  const confirmed =
    (hasMoved &&
      (await unlessFailing(tidied.best, () => confirm(confirmation, freshAt(start), freshAt(tidied.best))))) ||
    (await confirm(confirmation, freshAt(start)));
  const best = confirmed.outcome === 'better' ? tidied.best : start;

  const moved = best.filter((index, at) => index !== start[at]).length;
  const params = axes.map(async ({ name, range, values, guessed, own }, at): Promise<SearchedParam> => {
    const value = values[best[at]!] ?? own;
    const idle = tidied.idle[at] || undefined;
    const back = best.with(at, start[at]!);
    const share = Math.min(runs, Math.floor((budget * explaining) / moved));
    const effect =
      moved > 1 && best[at] !== start[at] && share > 1
        ? await unlessFailing(back, () => changeOf(confirmation, [freshAt(best), freshAt(back)], share))
        : undefined;
    return {
      ...{ name, ...(range ? { range } : { choices: values }), guessed, start: own, best: value, idle },
      edge: idle ? undefined : (['min', 'max'] as const).find((end) => range && range[end] === value),
      effect: effect?.count ? figureOf(effect) : undefined,
    };
  });
  return {
    ...confirmed,
    params: await Promise.all(params),
    failures: [...failures].sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true })).map(([, each]) => each),
    method: { tried: trials.tried, mixes: Math.min(mixesIn(axes), Number.MAX_VALUE), settled: climbed.settled },
  };
}

/** Every mix is played on the same seeds, which are neither a check's nor those of the other purpose. */
function scenarios({ fixture, space, seed }: Searching, purpose: string): (point: Point) => Scenario {
  const seeds = seedsOf(seed, 'search', purpose, fixture.label);
  const known = new Map<string, Scenario>();
  return (point) => {
    const scenario = known.get(keyOf(point)) ?? new Scenario({ ...fixture, params: paramsAt(space, point) }, seeds);
    known.set(keyOf(point), scenario);
    return scenario;
  };
}
