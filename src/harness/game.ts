import type { Snapshot } from '../git/snapshot.ts';
import type { Finding } from '../shared/finding.ts';
import type { Table } from '../tables/tree.ts';

export type Metric = boolean | number | string | null;

/** A run's metrics, flattened: nested ones are named `a.b`, and a list's items `a.0`, with `a.length`. */
export type Metrics = Readonly<Record<string, Metric>>;

/** What is played, apart from the seed. */
export interface Fixture {
  /** What `balance-gate run` takes to play it again: "casual", "casual[tier=2]", "knight vs mage". */
  readonly label: string;
  /** The name that the harness receives. */
  readonly scenario: string;
  readonly params: Readonly<Record<string, unknown>>;
  readonly duel?: { readonly a: string; readonly b: string };
  /** Declared: of all the tables, only these tables or addresses can affect it. */
  readonly uses?: readonly string[];
  /** Declared by `arena.independent`: of the rows under `table`, only those named `a` and `b` can affect it. */
  readonly roster?: { readonly table: string };
}

export interface Run {
  readonly fixture: Fixture;
  readonly seed: number;
}

export interface ScriptResult {
  code: number;
  /** The end of what it printed. */
  output: string;
  /** All that it printed, up to a limit. */
  log: string;
  /** For a failure in a tree that could not borrow the checkout's packages: why, and what to do. */
  advice?: string;
}

/** What leads a game out of its copy. */
export interface WaysOut {
  /** These two lead to files of the checkout that git ignores. */
  programs: string[];
  variables: string[];
  /** Programs that are neither the system's nor a known runtime, and so may be the game itself. */
  installed: string[];
}

/** One tree, ready to be played. Short of `warmUp`, nothing is checked out or started until the store lacks a run. */
export interface Game {
  /** Equal for two games exactly when every file that a run may depend on is equal. */
  readonly id: string;
  /**
   * The metrics of each run, in order. Calls may overlap, and those with a higher `priority` are served first.
   * Rejects with the Fault of the earliest run that failed, or with OutOfTime.
   */
  play(runs: readonly Run[], priority?: number): Promise<Metrics[]>;
  /** Whether the store has none of its runs. */
  isNew(): Promise<boolean>;
  /** Whether a game of the same code, in the same surroundings, was shown to play the values of its own tree. */
  isProven(): Promise<boolean>;
  /** Lets the store save its runs, which it does not before. With a proof, it saves that and its copies' runs too. */
  keepRuns(isProven: boolean): Promise<void>;
  waysOut(): Promise<WaysOut>;
  /** Starts its processes ahead of the first run, if that is quick and the store has never seen it. */
  warmUp(): Promise<void>;
  /** For a `{runs}` command: the one summary that it prints. */
  summarise(fixture: Fixture, runs: number, seed: number): Promise<Metrics>;
  /** Plays one run afresh, past the store, and passes the game's own output on. */
  replay(run: Run, onOutput: (text: string) => void): Promise<Metrics>;
  /** Runs one of the config's `checks`. A timeout or a signal is a Fault, not an exit code. */
  script(command: string): Promise<ScriptResult>;
  /** The command that plays a run again on this tree. */
  replayCommand(run: Run): string;
  /** Stops its processes and frees its folder. A later call starts them again. */
  release(): Promise<void>;
}

export interface Side {
  /** For messages. "head" and "base" are the judged trees, whose declarations are checked more strictly. */
  readonly name: string;
  readonly snapshot: Snapshot;
  readonly tables: readonly Table[];
  /** What `balance-gate run` needs to reach this tree, such as `--set` and `--config` arguments. */
  readonly replayArgs: readonly string[];
}

/** The pool of child processes and the run store, shared by every game of one command. */
export interface Runner {
  /** `missed` says why runs that the store has were played again. */
  readonly counts: { readonly played: number; readonly reused: number; readonly missed?: string };
  /** The runs that have ended but are not in `counts` yet, since their call has not. */
  earlyRuns(): number;
  /**
   * Runs `work`, then replays some of the runs that were reused on the strength of a declaration.
   * After a mismatch it runs `work` again without trusting declarations, and says so in the findings.
   */
  verified<T>(work: () => Promise<T>): Promise<{ result: T; findings: Finding[] }>;
  /** Saves the store, stops every process and removes every scratch tree. */
  close(): Promise<void>;
}
