import { isDeepStrictEqual } from 'node:util';
import { type HarnessConfig, modeOf } from '../config/sections/harness.ts';
import { Fault, unlessFault } from '../shared/fault.ts';
import { commandLine } from '../shared/shell.ts';
import { adviceOn } from './advice.ts';
import { type Played, playInBatches } from './batches.ts';
import { runScript } from './children/script.ts';
import type { Mask } from './children/secrets.ts';
import type { Metric, Metrics, Run, Side, ScriptResult } from './game.ts';
import { UnfitTree } from './unfit-tree.ts';
import { titleOf } from './side.ts';
import { Pace } from './pace.ts';
import { CommandPlayer } from './players/command.ts';
import { checkHarness, startPlayer } from './players/kinds.ts';
import type { Failure, Outcome, Player } from './players/player.ts';
import type { Queue } from './queue.ts';
import type { Pool, Room } from './trees/pool.ts';
import { changedSince, stampsOf } from './trees/stamps.ts';
import type { Grounds, Tenant, Tree } from './trees/tree.ts';

/** What all of a runner's games play with. */
export interface Venue {
  readonly grounds: Grounds;
  readonly jobs: number;
  readonly queue: Queue;
  readonly pool: Pool;
  /** The run store's folder, if there is one. */
  readonly store?: string;
}

/** Plays one tree in child processes. It knows nothing of stored runs. */
export class Stage implements Tenant {
  private readonly pace: Pace;
  private readonly checkers = new Map<string, Tenant>();
  private unloadable?: { failure: Failure; tree: Tree };

  constructor(
    private readonly venue: Venue,
    readonly side: Side,
    readonly harness: HarnessConfig,
  ) {
    this.pace = new Pace(harness, venue.jobs);
  }

  async play(runs: readonly Run[], priority = 0): Promise<Played> {
    if (runs.length === 0) return { metrics: [] };
    checkHarness(this.harness);
    if (this.summarises) {
      const fix = 'Judge its bands with judge: estimate and runs, or give the script {seed} or {seeds}.';
      throw new Fault({ message: 'harness.command takes {runs}, so it gives one summary and no single runs.', fix });
    }
    return playInBatches(this.venue.queue, runs, priority, {
      readiness: () => this.readiness(),
      size: (start) => this.pace.batchSize(runs, start),
      play: (batch) => this.perform(batch, (player) => this.pace.timed(batch, () => player.play(batch))),
    });
  }

  /** Plays one run, or for a {runs} command one summary of `count`, in a process of its own. */
  async playAlone(run: Run, count: number, onOutput?: (text: string) => void): Promise<Metrics> {
    checkHarness(this.harness);
    const act = (player: Player): Promise<Outcome> =>
      player instanceof CommandPlayer ? player.summarise(run, count) : player.play([run]);
    const { metrics, error } = await this.venue.queue.once(
      () => this.perform([run], act, { onOutput }),
      () => this.readiness(),
    );
    if (error) throw error;
    return metrics[0]!;
  }

  /** A setup or a build would keep the other trees waiting, and a command has no process to keep. */
  async warmUp(): Promise<void> {
    const { setup, build, module } = this.harness;
    if (setup || build || !module) return;
    const { pool, jobs } = this.venue;
    const startAll = async (room: Room): Promise<unknown> => {
      const start = await this.starter(room.tree);
      return Promise.all(Array.from({ length: jobs }, () => pool.withPlayer(room, start, () => Promise.resolve())));
    };
    // The first run meets the same fault, and reports it.
    await unlessFault(pool.inRoom(this, false, startAll));
  }

  get summarises(): boolean {
    return modeOf(this.harness.command) === 'runs';
  }

  async script(command: string): Promise<ScriptResult> {
    const { queue, pool } = this.venue;
    const tenant = await this.tenantFor(command);
    const run = (): ReturnType<Stage['script']> =>
      pool.inRoom(tenant, true, async (room) => {
        const { tree } = room;
        const before = stampsOf(tree.dir);
        const title = `The check "${command}" on ${titleOf(this.side)}`;
        try {
          const site = await tree.site(this, { check: command });
          const { code, output, log } = await runScript(title, command, site, this.harness.scriptTimeout);
          const advice = code !== 0 ? tree.advice : undefined;
          const end = asInCheckout(output, tree) + (advice ? `\n${advice}` : '');
          return { code, output: end, log: asInCheckout(log, tree), advice };
        } finally {
          // What a check wrote must reach neither a run nor another check.
          if (changedSince(tree.dir, before).length > 0) pool.vacate(room);
        }
      });
    return queue.once(run, () => (pool.isPreparing(tenant) ? -1 : pool.warmth(tenant)));
  }

  /** A check that may load other packages than the game does gets a tree with copies of those. */
  private async tenantFor(check: string): Promise<Tenant> {
    const { side, harness } = this;
    const { runtimes } = this.venue.grounds;
    const [own, usual] = await Promise.all(
      [check, undefined].map((each) => runtimes.borrowing(side.snapshot, harness, each)),
    );
    if (isDeepStrictEqual(own, usual)) return this;
    const key = JSON.stringify(own);
    if (!this.checkers.has(key)) this.checkers.set(key, { side, harness, check });
    return this.checkers.get(key)!;
  }

  replayCommand({ fixture, seed }: Run): string {
    const words = ['balance-gate', 'run', fixture.label, '--seed', String(seed), ...this.side.replayArgs];
    return commandLine(words);
  }

  async release(): Promise<void> {
    await Promise.all([this, ...this.checkers.values()].map((tenant) => this.venue.pool.release(tenant)));
  }

  /** While its tree is being built, a game leaves the other slots to other games. */
  private readiness(): number {
    const { pool } = this.venue;
    return pool.isPreparing(this) ? -1 : pool.warmth(this);
  }

  private async starter(tree: Tree, onOutput?: (text: string) => void): Promise<() => Player> {
    const { grounds, store } = this.venue;
    const node = this.harness.module ? await grounds.runtimes.nodeCommand() : [];
    const site = await tree.site(this, { onOutput });
    return () => startPlayer(this, tree, site, { node, scratch: grounds.scratch(), store });
  }

  private async perform(
    runs: readonly Run[],
    act: (player: Player) => Promise<Outcome>,
    alone?: { onOutput?: (text: string) => void },
  ): Promise<Played> {
    const onOutput = alone?.onOutput;
    const { pool, grounds } = this.venue;
    if (this.unloadable) throw this.faultOf(this.unloadable.failure, runs[0]!, this.unloadable.tree);
    return pool.inRoom(this, this.harness.output !== undefined, async (room) => {
      const { tree } = room;
      const start = await this.starter(tree, onOutput);
      const own = alone && start();
      const { metrics, failure } = await (own ? act(own).finally(() => own.stop()) : pool.withPlayer(room, start, act));
      for (const result of metrics) maskTexts(result, grounds.mask);
      if (!failure) return { metrics };
      if (grounds.signal.aborted) return { metrics, error: grounds.signal.reason as Error };
      if (failure.atStart) this.unloadable = { failure, tree };
      return { metrics, error: this.faultOf(failure, runs[metrics.length]!, tree, onOutput !== undefined) };
    });
  }

  private faultOf({ what, fix, output, atStart }: Failure, run: Run, tree: Tree, isReplay = false): Fault {
    const when = `${atStart ? 'while loading for' : 'in'} "${run.fixture.label}" with seed ${run.seed}`;
    const absent = /Cannot find (module|package)|ENOENT|No such file|ModuleNotFound|not found/.test(
      `${what} ${output}`,
    );
    // Cut after masking, so that no part of a secret is left.
    const deed = asInCheckout(this.venue.grounds.mask(what), tree).slice(0, 400).replace(/\.$/, '');
    const copy =
      'The game runs in a copy of the files that git does not ignore. Make others in harness.setup or build.';
    return new (tree.advice && absent ? UnfitTree : Fault)({
      message: `On ${titleOf(this.side)}, ${when}, the game ${deed}.`,
      fix:
        (absent ? (tree.advice ?? copy) : fix) ??
        adviceOn(what) ??
        tree.advice ??
        (isReplay ? 'All that the game printed is above.' : 'Replay the run to see all that the game printed.'),
      output: output ? asInCheckout(output, tree).replace(/^\n+/, '') : undefined,
      replay: isReplay ? undefined : this.replayCommand(run),
    });
  }
}

/** A metric's text is stored and shown. A short one is an outcome that a band may count, even if a password is the same word. */
function maskTexts(metrics: Record<string, Metric>, mask: Mask): void {
  for (const name in metrics) {
    const value = metrics[name];
    if (typeof value === 'string' && value.length >= 16) metrics[name] = mask(value);
  }
}

/** Scratch paths are gone by the time anyone reads them, and differ from run to run. */
function asInCheckout(text: string, { dir }: Tree): string {
  return text.replaceAll(`file://${dir}/`, '').replaceAll(`${dir}/`, '').replaceAll(dir, '.');
}
