import { isSeeded } from '../config/sections/harness.ts';
import type { Member } from './declared/declared-source.ts';
import { Reach } from './declared/reach.ts';
import type { Trust } from './declared/trust.ts';
import type { Fixture, Game, Metrics, Run, ScriptResult, WaysOut } from './game.ts';
import { fixtureKey, type Identity } from './identity.ts';
import { isJudged, spoiledCopy } from './side.ts';
import type { Stage } from './stage.ts';
import type { Once } from './store/once.ts';
import type { Shelf } from './store/shelf.ts';
import type { Source } from './store/source.ts';
import type { Store } from './store/store.ts';
import { missText, type Surroundings } from './surroundings.ts';

export interface Memory {
  readonly store: Store;
  readonly once: Once;
  readonly trust: Trust;
  readonly outlines: Map<string, string>;
  /** The proofs of this command, by surroundings and code. */
  readonly proofs: Set<string>;
}

/** A game that plays only the runs that the store lacks. */
export class StoredGame implements Game {
  private readonly reach: Reach;
  private known?: Identity;
  private member?: Member;
  private around?: Promise<Surroundings>;
  private readonly sources = new WeakMap<Fixture, Source>();

  constructor(
    private readonly stage: Stage,
    private readonly memory: Memory,
    private readonly identify: () => Identity,
    private readonly describe: () => Promise<Surroundings>,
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
      this.count(metrics.length);
      if (error) throw error;
      return metrics;
    }
    const runtime = await this.runtime();
    const sources = runs.map(({ fixture }) => this.sourceOf(fixture, runtime));
    const metrics = await once.gather(runs, sources, (missing) => this.stage.play(missing, priority));
    store.saveIfDue();
    return metrics;
  }

  async isNew(): Promise<boolean> {
    return this.memory.store.shelf(await this.runtime(), this.id).isEmpty;
  }

  async isProven(): Promise<boolean> {
    const { key, parts } = await this.surroundings();
    const { store, proofs } = this.memory;
    const seen = this.notes.stored('surroundings').map((line) => JSON.parse(line) as Surroundings);
    if (!seen.some((each) => each.key === key))
      store.counts.missed ??= missText(
        parts,
        seen.map((each) => each.parts),
      );
    return proofs.has(key + this.identity.frame) || this.notes.stored('proven').includes(key);
  }

  async keepRuns(isProven: boolean): Promise<void> {
    const { key, parts } = await this.surroundings();
    const { store, proofs } = this.memory;
    const wasProven = await this.isProven();
    if (isProven) proofs.add(key + this.identity.frame);
    if (this.stage.harness.seeded === false) return;
    store.kept.add(isProven || wasProven ? this.stage.side.snapshot.origin : this.id);
    if (isProven && !wasProven) this.notes.add('proven', key);
    const line = JSON.stringify({ key, parts });
    if (!this.notes.stored('surroundings').includes(line)) this.notes.add('surroundings', line);
  }

  async waysOut(): Promise<WaysOut> {
    return (await this.surroundings()).waysOut;
  }

  private count(runs: number): void {
    if (this.stage.side.name !== spoiledCopy) this.memory.store.counts.played += runs;
  }

  /** What is known of this code, in whatever surroundings it was played. */
  private get notes(): Shelf {
    return this.memory.store.shelf('notes', this.identity.frame);
  }

  private surroundings(): Promise<Surroundings> {
    return (this.around ??= this.describe());
  }

  private async runtime(): Promise<string> {
    const { store } = this.memory;
    return store.onDisk ? (await this.surroundings()).key : '';
  }

  private shelf(runtime: string): Shelf {
    return this.memory.store.shelfOfGame(runtime, this.id, this.stage.side.snapshot.origin);
  }

  async warmUp(): Promise<void> {
    if (await this.isNew()) await this.stage.warmUp();
  }

  async summarise(fixture: Fixture, runs: number, seed: number): Promise<Metrics> {
    const { store, once } = this.memory;
    const run = { fixture, seed };
    if (!isSeeded(this.stage.harness)) {
      const summary = await this.stage.playAlone(run, runs);
      this.count(runs);
      return summary;
    }
    const key = `${fixtureKey(fixture)}x${runs}`;
    const set = store.runs(this.shelf(await this.runtime()), key);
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
    const shelf = this.shelf(runtime);
    const key = fixtureKey(fixture);
    // Asked even with no store, so that a misspelt `uses` is reported either way.
    const reach = this.reach.of(fixture);
    if (reach === undefined || !store.onDisk) return store.runs(shelf, key);
    const { stage } = this;
    this.member ??= { id, judged: isJudged(stage.side), play: (runs) => stage.play(runs) };
    return trust.source(this.member, fixture, { runtime, frame, fixture: key, reach });
  }
}
