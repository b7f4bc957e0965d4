import type { Metric, Metrics } from '../game.ts';
import { put } from '../metrics.ts';
import type { Shelf } from './shelf.ts';
import type { Source } from './source.ts';

/** Packs metrics into short text. A million runs share a handful of lists of names, so each list is kept once. */
export class Packer {
  private readonly numbers = new Map<string, number>();
  private readonly lists: string[][] = [];
  private last = -1;

  pack(metrics: Metrics): string {
    const names = Object.keys(metrics);
    const last = this.lists[this.last];
    if (last?.length !== names.length || names.some((name, index) => name !== last[index])) {
      const key = JSON.stringify(names);
      if (!this.numbers.has(key)) this.numbers.set(key, this.lists.push(names) - 1);
      this.last = this.numbers.get(key)!;
    }
    const values: unknown[] = Object.values(metrics);
    values.push(this.last);
    return JSON.stringify(values);
  }

  unpack(packed: string): Metrics {
    const values = JSON.parse(packed) as Metric[];
    const metrics: Record<string, Metric> = {};
    for (const [index, name] of this.lists[values.pop() as number]!.entries()) put(metrics, name, values[index]!);
    return metrics;
  }
}

/** The runs of one fixture that were played on exactly one game. Nothing taken on trust is ever put here. */
export class RunSet implements Source {
  /** Packed metrics by seed, of the runs that this command has counted. */
  private readonly counted = new Map<number, string>();
  /** JSON by seed, of earlier commands' runs. */
  private readonly stored?: Map<number, string>;

  constructor(
    private readonly fixture: string,
    private readonly shelf: Shelf,
    private readonly packer: Packer,
    private readonly counts: { played: number; reused: number },
  ) {
    for (const line of shelf.stored(fixture)) {
      const brace = line.indexOf('{');
      (this.stored ??= new Map()).set(Number(line.slice(0, brace)), line.slice(brace));
    }
  }

  get key(): object {
    return this;
  }

  /** Looks a run up for another game. */
  peek(seed: number): Metrics | undefined {
    const text = this.counted.get(seed) ?? this.stored?.get(seed);
    if (text === undefined) return undefined;
    return text.startsWith('{') ? (JSON.parse(text) as Metrics) : this.packer.unpack(text);
  }

  get(seed: number, runs = 1): Metrics | undefined {
    const text = this.stored?.get(seed);
    if (text !== undefined) {
      this.stored?.delete(seed);
      this.counted.set(seed, text);
      this.counts.reused += runs;
    }
    return this.peek(seed);
  }

  add(seed: number, metrics: Metrics, runs = 1): void {
    if (this.counted.has(seed)) return;
    this.counted.set(seed, this.packer.pack(metrics));
    this.counts.played += runs;
    if (this.shelf.kept) this.shelf.add(this.fixture, seed + JSON.stringify(metrics));
  }
}
