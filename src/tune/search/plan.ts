import type { Band } from '../../bands/band.ts';
import { printsSummaries } from '../../bands/planning.ts';
import { seedsOf } from '../../bands/seeds.ts';
import type { Scenario } from '../../bands/series.ts';
import type { LoadedConfig } from '../../config/load.ts';
import { parseMetricKey } from '../../config/metric.ts';
import { leastSearchRuns } from '../../config/sections/search.ts';
import type { Fixture, Game } from '../../harness/game.ts';
import { Fault, type Place } from '../../shared/fault.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { Table } from '../../tables/tree.ts';
import { parseParam } from './ranges.ts';
import type { Goal } from './result.ts';
import { type Asked, type Space, spaceOf } from './space.ts';

/** What the flags say. Each takes the place of the config's setting. */
export interface SearchRequest {
  maximise?: string;
  minimise?: string;
  /** `NAME`, `NAME=0..1`, `NAME=0..1:0.05` or `NAME=a,b,c`. They are added to the config's. */
  params?: readonly string[];
  /** The budget, in runs. */
  maxRuns?: number;
}

export interface Plan {
  fixture: Fixture;
  space: Space;
  goal?: Goal;
  /** Where the goal is stated, or else the scenario. */
  place: Place;
  bands: Map<string, Band>;
  budget: number;
}

interface Planned {
  loaded: LoadedConfig;
  tables: readonly Table[];
  scenarios: readonly Scenario[];
  bands: readonly Band[];
  maxRuns: number;
}

export function planSearch(label: string, request: SearchRequest, planned: Planned): Plan {
  const { loaded, scenarios, tables } = planned;
  const { config, locate } = loaded;
  if (printsSummaries(config)) {
    const message = 'search compares single runs on paired seeds, and a command with {runs} prints only a summary.';
    throw new Fault({ ...locate('harness', 'command'), message, fix: 'Give the command {seed} or {seeds}.' });
  }
  const fixtures = scenarios.map(({ fixture }) => fixture);
  const names = fixtures.map(({ scenario }) => scenario);
  const stranger = Object.keys(config.search ?? {}).find((name) => !names.includes(name));
  if (stranger !== undefined) {
    const message = `search names "${stranger}", which is not a scenario.`;
    throw new Fault({ ...locate('search', stranger), message, fix: didYouMean(stranger, names) });
  }
  const scenario = scenarios.find(({ fixture }) => fixture.label === label) ?? scenarios[names.indexOf(label)];
  if (!scenario) {
    const known = label.includes('[') ? fixtures.map((each) => each.label) : names;
    throw new Fault({ message: `There is no scenario "${label}".`, fix: didYouMean(label, known) });
  }
  const name = scenario.fixture.scenario;
  // Other params may bring other entries into a duel, so its roster declaration no longer holds.
  const fixture = { ...scenario.fixture, roster: undefined };
  const stated = Object.entries(config.search ?? {}).find(([key]) => key === name)?.[1] ?? {};

  const asked = new Map<string, Asked>();
  for (const [param, range] of Object.entries(stated.params ?? {})) {
    asked.set(param, { name: param, stated: range, place: locate('search', name, 'params', param) });
  }
  for (const [param, range] of (request.params ?? []).map(parseParam)) {
    if (!asked.has(param) || Object.keys(range).length > 0) asked.set(param, { name: param, stated: range });
  }
  const swept = fixture.duel ? undefined : config.playtests?.[name]?.matrix;
  const matrix = { names: Object.keys(swept ?? {}), isFixed: label !== name };
  const others = fixtures.filter(({ duel }) => !duel === !fixture.duel).map(({ params }) => params);
  const subject = { label, params: fixture.params, matrix, others, tables, config: loaded.file };

  const budget = request.maxRuns ?? stated.maxRuns ?? Math.max(leastSearchRuns, 5 * planned.maxRuns);
  if (!(budget >= leastSearchRuns)) {
    throw new Fault({
      message: `A search cannot be made in ${budget} runs.`,
      fix: `Give it ${leastSearchRuns} or more.`,
    });
  }
  const own = planned.bands.filter((band) => band.scenario === scenario);
  const fromFlags = goalOf(request);
  const fromConfig = goalOf(stated, locate('search', name));
  const place = fixture.duel ? locate('arena', 'matchups', name) : locate('playtests', name);
  return {
    fixture,
    space: spaceOf(subject, [...asked.values()]),
    goal: fromFlags ?? fromConfig,
    place: fromConfig && !fromFlags ? locate('search', name, fromConfig.direction) : place,
    bands: new Map(own.map((band) => [band.title.slice(`${fixture.label}, `.length), band])),
    budget,
  };
}

function goalOf({ maximise, minimise }: Pick<SearchRequest, 'maximise' | 'minimise'>, place?: Place): Goal | undefined {
  if (maximise !== undefined && minimise !== undefined) {
    throw new Fault({ ...place, message: 'A search cannot both maximise and minimise.', fix: 'Keep one of them.' });
  }
  const metric = maximise ?? minimise;
  if (metric === undefined) return undefined;
  const { percentile = 0.5 } = parseMetricKey(metric);
  if (!(percentile > 0 && percentile < 1)) {
    throw new Fault({
      ...place,
      message: `There is no percentile ${metric}.`,
      fix: 'Name one above p0 and below p100.',
    });
  }
  return { direction: maximise === undefined ? 'minimise' : 'maximise', metric };
}

/** Only names that leave no doubt which way is up are chosen unasked. */
export async function usualGoal({ fixture }: Plan, game: Game, seed: number): Promise<Goal> {
  const [metrics = {}] = await game.play([{ fixture, seed: seedsOf(seed, 'search', 'climb', fixture.label)(0) }]);
  const metric = fixture.duel ? 'winner=a' : ['score', 'won', 'win'].find((name) => Object.hasOwn(metrics, name));
  if (metric !== undefined) return { direction: 'maximise', metric };
  throw new Fault({
    message: `${fixture.label} reports no "score" or "won", so the search needs a metric.`,
    fix: `Pass --maximise or --minimise. ${didYouMean('', Object.keys(metrics))}`,
  });
}
