import type { Fixture, Game, Metric, Metrics, Run } from '../harness/game.ts';
import { traceOf } from './trace.ts';

/** Bounds the memory that whole results take before their columns are picked out. */
const mostAtOnce = 20_000;

/** The runs of one scenario on one game, in seed order. */
export interface Series {
  /** Undefined is a run that did not report the metric. */
  columns: Map<string, (Metric | undefined)[]>;
  traces: number[];
  /** The names that the first run reported. */
  names: string[];
  steps: { upTo: number; done: Promise<void> }[];
}

/** A fixture with its seeds. Only the metrics that bands ask for are kept. */
export class Scenario {
  readonly #wanted = new Set<string>();
  readonly #series = new WeakMap<Game, Series>();

  constructor(
    readonly fixture: Fixture,
    public seeds: (index: number) => number,
  ) {}

  /** Before any run is played: keeps only every `count`th seed, from the one at `first`. */
  thin(first: number, count: number): void {
    const { seeds } = this;
    this.seeds = (index) => seeds(first + index * count);
  }

  want(metric: string): void {
    this.#wanted.add(metric);
  }

  run(index: number): Run {
    return { fixture: this.fixture, seed: this.seeds(index) };
  }

  /** Plays what is missing of the first `runs`. The series may hold more. */
  async upTo(game: Game, runs: number, priority = 0): Promise<Series> {
    const series = this.#seriesOf(game);
    const { steps } = series;
    for (let from = steps.at(-1)?.upTo ?? 0; from < runs; from += mostAtOnce) {
      const [start, upTo] = [from, Math.min(runs, from + mostAtOnce)];
      const done = (steps.at(-1)?.done ?? Promise.resolve()).then(async () => {
        const batch = Array.from({ length: upTo - start }, (_, index) => this.run(start + index));
        for (const metrics of await game.play(batch, priority)) record(series, metrics);
      });
      steps.push({ upTo, done });
    }
    await steps.find((step) => step.upTo >= runs)?.done;
    return series;
  }

  #seriesOf(game: Game): Series {
    const series = this.#series.get(game) ?? {
      columns: new Map([...this.#wanted].map((metric) => [metric, []])),
      traces: [],
      names: [],
      steps: [],
    };
    this.#series.set(game, series);
    return series;
  }
}

function record(series: Series, metrics: Metrics): void {
  if (series.traces.length === 0) series.names = Object.keys(metrics);
  series.traces.push(traceOf(metrics));
  for (const [name, column] of series.columns) column.push(metricOf(metrics, name));
}

/** A null parent stands for all its members: `{ boss: null }` is a run that does not count for `boss.turns`. */
export function metricOf(metrics: Metrics, name: string): Metric | undefined {
  if (Object.hasOwn(metrics, name)) return metrics[name];
  const dot = name.lastIndexOf('.');
  return dot > 0 && metricOf(metrics, name.slice(0, dot)) === null ? null : undefined;
}
