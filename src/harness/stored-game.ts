import type { Member } from './declared/declared-source.ts';
import { Reach } from './declared/reach.ts';
import type { Trust } from './declared/trust.ts';
import type { Fixture, Game, Metrics, Run, ScriptResult } from './game.ts';
import { fixtureKey, type Identity } from './identity.ts';
import { isJudged } from './side.ts';
import type { Stage } from './stage.ts';
import type { Once } from './store/once.ts';
import type { Source } from './store/source.ts';
import type { Store } from './store/store.ts';

export interface Memory {
  readonly store: Store;
  readonly once: Once;
  readonly trust: Trust;
  readonly outlines: Map<string, string>;
}

/** A game that plays only the runs that the store lacks. */
export class StoredGame implements Game {
  private readonly reach: Reach;
  private known?: Identity;
  private member?: Member;
  private runtime?: Promise<string>;
  private readonly sources = new WeakMap<Fixture, Source>();

  constructor(
    private readonly stage: Stage,
    private readonly memory: Memory,
    private readonly identify: () => Identity,
    private readonly describeRuntime: () => Promise<string>,
  ) {
    this.reach = new Reach(stage.side, memory.outlines);
  }

  get id(): string {
    return this.identity.id;
  }

  private get identity(): Identity {
    return (this.known ??= this.identify());
  }

  async play(runs: readonly Run[], priority?: number): Promise<Metrics[]> {
    const { store, once } = this.memory;
    if (this.stage.harness.seeded === false) {
      const { metrics, error } = await this.stage.play(runs, priority);
      store.counts.played += metrics.length;
      if (error) throw error;
      return metrics;
    }
    const runtime = await (this.runtime ??= this.describeRuntime());
    const sources = runs.map(({ fixture }) => this.sourceOf(fixture, runtime));
    const metrics = await once.gather(runs, sources, (missing) => this.stage.play(missing, priority));
    store.saveIfDue();
    return metrics;
  }

  async isNew(): Promise<boolean> {
    const runtime = await (this.runtime ??= this.describeRuntime());
    return this.memory.store.shelf(runtime, this.id).isEmpty;
  }

  async warmUp(): Promise<void> {
    if (await this.isNew()) await this.stage.warmUp();
  }

  async summarise(fixture: Fixture, runs: number, seed: number): Promise<Metrics> {
    const { store, once } = this.memory;
    const { command = '', seeded } = this.stage.harness;
    const run = { fixture, seed };
    // A script that is given no seed may well answer differently next time.
    if (seeded === false || !/\{seeds?\}/.test(command)) {
      const summary = await this.stage.playAlone(run, runs);
      store.counts.played += runs;
      return summary;
    }
    const runtime = await (this.runtime ??= this.describeRuntime());
    const key = `${fixtureKey(fixture)}x${runs}`;
    const set = store.runs(store.shelf(runtime, this.id), key);
    const source: Source = {
      key: set,
      get: () => set.get(seed, runs),
      add: (_, summary) => set.add(seed, summary, runs),
    };
    const [summary] = await once.gather([run], [source], async (missing) => ({
      metrics: missing.length > 0 ? [await this.stage.playAlone(run, runs)] : [],
    }));
    return summary!;
  }

  replay(run: Run, onOutput: (text: string) => void): Promise<Metrics> {
    return this.stage.playAlone(run, 1, onOutput);
  }

  script(command: string): Promise<ScriptResult> {
    return this.stage.script(command);
  }

  replayCommand(run: Run): string {
    return this.stage.replayCommand(run);
  }

  release(): Promise<void> {
    return this.stage.release();
  }

  private sourceOf(fixture: Fixture, runtime: string): Source {
    let source = this.sources.get(fixture);
    if (!source) this.sources.set(fixture, (source = this.newSource(fixture, runtime)));
    return source;
  }

  private newSource(fixture: Fixture, runtime: string): Source {
    const { store, trust } = this.memory;
    const { id, frame } = this.identity;
    const key = fixtureKey(fixture);
    // Asked even with no store, so that a misspelt `uses` is reported either way.
    const reach = this.reach.of(fixture);
    if (reach === undefined || !store.onDisk) return store.runs(store.shelf(runtime, id), key);
    const { stage } = this;
    this.member ??= { id, judged: isJudged(stage.side), play: (runs) => stage.play(runs) };
    return trust.source(this.member, fixture, { runtime, frame, fixture: key, reach });
  }
}
