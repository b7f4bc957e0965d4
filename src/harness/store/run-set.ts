import type { Metrics } from '../game.ts';
import type { Packer } from './packer.ts';
import type { Shelf } from './shelf.ts';
import type { Source } from './source.ts';

/** The runs of one fixture that were played on exactly one game. Nothing taken on trust is ever put here. */
export class RunSet implements Source {
  /** The runs that this command has counted, by seed: a place in the packer, or stored JSON. */
  private counted?: Map<number, number | string>;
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
    const run = this.counted?.get(seed) ?? this.stored?.get(seed);
    if (run === undefined) return undefined;
    return typeof run === 'string' ? (JSON.parse(run) as Metrics) : this.packer.unpack(run);
  }

  get(seed: number, runs = 1): Metrics | undefined {
    const text = this.stored?.get(seed);
    if (text !== undefined) {
      this.stored?.delete(seed);
      (this.counted ??= new Map()).set(seed, text);
      this.counts.reused += runs;
    }
    return this.peek(seed);
  }

  add(seed: number, metrics: Metrics, runs = 1): void {
    if (this.counted?.has(seed)) return;
    (this.counted ??= new Map()).set(seed, this.packer.pack(metrics));
    this.counts.played += runs;
    if (this.shelf.kept) this.shelf.add(this.fixture, seed + JSON.stringify(metrics));
  }
}
