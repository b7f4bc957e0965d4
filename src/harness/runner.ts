import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { onExit } from 'signal-exit';
import type { HarnessConfig } from '../config/sections/harness.ts';
import { scratchFolder, type ScratchFolder } from '../git/scratch.ts';
import type { Snapshot } from '../git/snapshot.ts';
import { Fault, type Problem } from '../shared/fault.ts';
import { remembered } from '../shared/remembered.ts';
import { after } from './children/child.ts';
import { variablesFor } from './children/environment.ts';
import { Groups } from './children/groups.ts';
import { maskFor, withoutTokens } from './children/secrets.ts';
import { Trust } from './declared/trust.ts';
import type { Game, Runner, Side } from './game.ts';
import { Identities } from './identity.ts';
import { OutOfTime } from './out-of-time.ts';
import { Queue } from './queue.ts';
import { Runtimes } from './runtime.ts';
import { Stage } from './stage.ts';
import { defaultFolder } from './store/folder.ts';
import { Once } from './store/once.ts';
import { Store } from './store/store.ts';
import { StoredGame } from './stored-game.ts';
import { surroundingsOf } from './surroundings.ts';
import { Pool } from './trees/pool.ts';
import type { Grounds } from './trees/tree.ts';

export interface RunnerOptions {
  /** The user's checkout, to borrow dependencies from. */
  root: string;
  env: NodeJS.ProcessEnv;
  jobs: number;
  /** The store's folder, or false for none. Default: $BALANCE_GATE_CACHE, or the user's cache folder. */
  cache: string | false | undefined;
  extraStores?: readonly string[];
  /** `at` is in milliseconds since the epoch. */
  deadline?: { at: number; problem: Problem };
  replayAll?: boolean;
  onProgress?: (event: { stage?: string }) => void;
}

export interface OpenRunner extends Runner {
  /** `notInputs` is true for notes and targets. There is no harness when only checks are configured. */
  game(side: Side, harness: HarnessConfig | undefined, notInputs: (path: string) => boolean): Game;
}

/** Starts nothing: folders and processes come when a run is missing. */
export function openRunner(options: RunnerOptions): Promise<OpenRunner> {
  const { jobs, deadline, cache = defaultFolder(options.env) } = options;
  const root = realpathSync(options.root);
  const env = withoutTokens(options.env);
  const runtimes = new Runtimes(variablesFor(env, {}), root);
  const groups = new Groups();
  const abort = new AbortController();
  const stop = (reason: Fault): void => {
    abort.abort(reason);
    groups.killAll();
  };
  const timer = deadline && after((deadline.at - Date.now()) / 1000, () => stop(new OutOfTime(deadline.problem)));
  timer?.unref();

  let scratch: ScratchFolder | undefined;
  const grounds: Grounds = {
    root,
    env,
    groups,
    runtimes,
    mask: maskFor(options.env),
    signal: abort.signal,
    scratch: () => (scratch ??= scratchFolder(options.env)).dir,
    onStage: (stage) => options.onProgress?.({ stage }),
  };
  const queue = new Queue(jobs, abort.signal);
  const pool = new Pool(grounds, jobs, () => queue.wake());
  const folder = cache && resolve(cache);
  const venue = { grounds, jobs, queue, pool, store: folder || undefined };
  const store = new Store(folder, options.extraStores ?? []);
  const trust = new Trust(store, options.replayAll ?? false);
  const memory = { store, trust, once: new Once(), outlines: new Map<string, string>(), proofs: new Set<string>() };
  // Copies differ from their origin in tables alone, so they share its surroundings.
  const surroundings = remembered((origin: Snapshot) =>
    remembered((harness: string) =>
      surroundingsOf(origin, JSON.parse(harness) as HarnessConfig, { ...grounds, store }),
    ),
  );
  const identities = new Identities();
  // A cancelled check keeps what it has played.
  const forget = onExit(() => store.save());

  return Promise.resolve({
    counts: store.counts,
    earlyRuns: () => queue.earlyRuns,
    game: (side, harness = {}, notInputs) =>
      new StoredGame(
        new Stage(venue, side, harness),
        memory,
        () => identities.of(side, harness, notInputs),
        () => surroundings(side.snapshot.origin)(JSON.stringify(harness)),
      ),
    verified: (work) => trust.verified(work),
    async close() {
      clearTimeout(timer);
      stop(new Fault({ message: 'The game was stopped before this run was played.' }));
      await queue.drained();
      store.close();
      await pool.release();
      groups.close();
      forget();
      await scratch?.remove();
    },
  });
}
