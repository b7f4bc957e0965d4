import type { HarnessConfig } from '../config/sections/harness.ts';
import { Fault, unlessFault } from '../shared/fault.ts';
import { commandLine } from '../shared/shell.ts';
import { adviceOn } from './advice.ts';
import { type Played, playInBatches } from './batches.ts';
import { runScript } from './children/script.ts';
import type { Metrics, Run, Side, ScriptResult } from './game.ts';
import { MissingPackages } from './missing-packages.ts';
import { titleOf } from './side.ts';
import { Pace } from './pace.ts';
import { CommandPlayer } from './players/command.ts';
import { checkHarness, startPlayer } from './players/kinds.ts';
import type { Failure, Outcome, Player } from './players/player.ts';
import { modeOf } from './players/template.ts';
import type { Queue } from './queue.ts';
import type { Runtimes } from './runtime.ts';
import type { Pool, Room } from './trees/pool.ts';
import { changedSince, stampsOf } from './trees/stamps.ts';
import type { Grounds, Tenant, Tree } from './trees/tree.ts';

/** What all of a runner's games play with. */
export interface Venue {
  readonly grounds: Grounds;
  readonly jobs: number;
  readonly queue: Queue;
  readonly pool: Pool;
  readonly runtimes: Runtimes;
  /** The run store's folder, if there is one. */
  readonly store?: string;
}

/** Plays one tree in child processes. It knows nothing of stored runs. */
export class Stage implements Tenant {
  private readonly pace: Pace;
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
    return modeOf(this.harness.command ?? '') === 'runs';
  }

  script(command: string): Promise<ScriptResult> {
    const { queue, pool } = this.venue;
    const run = (): ReturnType<Stage['script']> =>
      pool.inRoom(this, true, async (room) => {
        const { tree } = room;
        const before = stampsOf(tree.dir);
        const title = `The check "${command}" on ${titleOf(this.side)}`;
        try {
          const site = tree.site(this.harness);
          const { code, output } = await runScript(title, command, site, this.harness.scriptTimeout);
          const advice = code !== 0 ? tree.advice : undefined;
          return { code, output: asInCheckout(output, tree) + (advice ? `\n${advice}` : ''), advice };
        } finally {
          // What a check wrote must reach neither a run nor another check.
          if (changedSince(tree.dir, before).length > 0) pool.vacate(room);
        }
      });
    return queue.once(run, () => this.readiness());
  }

  replayCommand({ fixture, seed }: Run): string {
    const words = ['balance-gate', 'run', fixture.label, '--seed', String(seed), ...this.side.replayArgs];
    return commandLine(words);
  }

  release(): Promise<void> {
    return this.venue.pool.release(this);
  }

  /** While its tree is being built, a game leaves the other slots to other games. */
  private readiness(): number {
    const { pool } = this.venue;
    return pool.isPreparing(this) ? -1 : pool.warmth(this);
  }

  private async starter(tree: Tree, onOutput?: (text: string) => void): Promise<() => Player> {
    const { grounds, runtimes, store } = this.venue;
    const node = this.harness.module ? await runtimes.nodeCommand() : [];
    return () => startPlayer(this, tree, { node, scratch: grounds.scratch(), store, onOutput });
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
    const copy =
      'The game runs in a copy of the files that git does not ignore. Make others in harness.setup or build.';
    return new (tree.advice && absent ? MissingPackages : Fault)({
      message: `On ${titleOf(this.side)}, ${when}, the game ${asInCheckout(what, tree).replace(/\.$/, '')}.`,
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

/** Scratch paths are gone by the time anyone reads them, and differ from run to run. */
function asInCheckout(text: string, { dir }: Tree): string {
  return text.replaceAll(`file://${dir}/`, '').replaceAll(`${dir}/`, '').replaceAll(dir, '.');
}
