import { randomUUID } from 'node:crypto';
import { closeSync, fstatSync, ftruncateSync, openSync, readSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Child, describeEnding, type Site } from '../children/child.ts';
import { stringifyExact } from '../../shared/exact-json.ts';
import type { Fixture, Metrics, Run } from '../game.ts';
import type { Batch, Load, Reply } from '../worker/messages.ts';
import { type Failure, type Outcome, type Player, timedOut } from './player.ts';

const leastLoadSeconds = 20;
/** Only quick runs come in batches this large. */
const leastToHold = 64;

function batchOf(runs: readonly Run[], mayHold: boolean): Batch {
  const places = new Map<Fixture, number>();
  for (const { fixture } of runs) if (!places.has(fixture)) places.set(fixture, places.size);
  return {
    fixtures: [...places.keys()].map(({ scenario, params, duel }) => ({
      scenario,
      params: stringifyExact(params),
      duel: duel && { a: duel.a, b: duel.b },
    })),
    order: runs.map((run) => places.get(run.fixture)!),
    seeds: runs.map((run) => run.seed),
    mayHold,
  };
}

/** Plays a JavaScript or TypeScript module in a worker process. */
export class ModulePlayer implements Player {
  private readonly child: Child;
  private readonly results: { path: string; fd: number };
  private readonly loaded: Promise<Failure | undefined>;
  private onReply?: (failure: Failure | undefined) => void;
  private failure?: Failure;
  /** Whether the worker told of its failure itself, after writing every result. */
  private isTold = false;
  private stopped?: Promise<void>;
  private readonly another: () => ModulePlayer;

  constructor(
    node: readonly string[],
    load: Omit<Load, 'results'>,
    folder: string,
    private readonly site: Site,
    private readonly timeout: number,
  ) {
    this.another = () => new ModulePlayer(node, load, folder, site, timeout);
    const worker = fileURLToPath(new URL('./worker.js', import.meta.url));
    this.child = new Child([...node, worker], site, { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    const path = join(folder, `${randomUUID()}.results`);
    this.results = { path, fd: openSync(path, 'w+') };
    this.child.process.on('message', ({ failure }: Reply) => {
      this.isTold ||= failure !== undefined;
      if (failure) this.fail(failure);
      else this.onReply?.(undefined);
    });
    void this.child.ended.then((ending) => {
      const fix = ending.signal ? undefined : 'Return the metrics, and leave process.exit to a script of its own.';
      this.fail({ what: describeEnding(ending), fix });
    });
    this.loaded = this.ask({ ...load, results: path }, Math.max(timeout, leastLoadSeconds));
  }

  get usable(): boolean {
    return this.child.running;
  }

  async play(runs: readonly Run[], mayHold = runs.length >= leastToHold): Promise<Outcome> {
    const atStart = await this.loaded;
    const failure = atStart ?? (await this.ask(batchOf(runs, mayHold), this.timeout));
    if (!failure) return { metrics: this.takeResults() };
    await this.child.stop();
    // A stray error may arrive after the last run has ended. It is still that run's.
    const metrics = this.takeResults().slice(0, runs.length - 1);
    const outcome = { metrics, failure: { ...failure, output: this.child.output, atStart: atStart !== undefined } };
    return mayHold && !atStart && !this.isTold && !this.site.signal.aborted ? this.pinpointed(outcome, runs) : outcome;
  }

  /** Results were lost with the process, so the rest are played again to find the run at fault. The failure stands. */
  private async pinpointed(outcome: Outcome, runs: readonly Run[]): Promise<Outcome> {
    const player = this.another();
    const { metrics, failure } = await player
      .play(runs.slice(outcome.metrics.length), false)
      .finally(() => player.stop());
    return failure && !failure.atStart ? { metrics: [...outcome.metrics, ...metrics], failure } : outcome;
  }

  stop(): Promise<void> {
    return (this.stopped ??= this.child.stop().then(() => {
      closeSync(this.results.fd);
      rmSync(this.results.path, { force: true });
    }));
  }

  private fail(failure: Failure): void {
    this.failure ??= failure;
    this.onReply?.(this.failure);
  }

  /** Waits for the reply, for as long as results keep coming. */
  private ask(message: Load | Batch, seconds: number): Promise<Failure | undefined> {
    if (this.failure) return Promise.resolve(this.failure);
    return new Promise((resolve) => {
      let seen = { size: 0, at: performance.now() };
      const watch = setInterval(
        () => {
          const { size } = fstatSync(this.results.fd);
          if (size !== seen.size) seen = { size, at: performance.now() };
          else if (performance.now() - seen.at > seconds * 1000) this.fail(timedOut(seconds));
        },
        Math.min(seconds * 100, 500),
      );
      this.onReply = (failure) => {
        clearInterval(watch);
        this.onReply = undefined;
        resolve(failure);
      };
      if (this.child.process.connected) this.child.process.send(message, () => {});
    });
  }

  private takeResults(): Metrics[] {
    const { fd } = this.results;
    const bytes = Buffer.allocUnsafe(fstatSync(fd).size);
    const lines = bytes.toString('utf8', 0, readSync(fd, bytes, 0, bytes.length, 0)).split('\n');
    ftruncateSync(fd);
    return lines.slice(0, -1).map((line) => JSON.parse(line) as Metrics);
  }
}
