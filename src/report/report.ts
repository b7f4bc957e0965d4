import type { ArenaResult } from '../arena/result.ts';
import type { BandResult, CheckResult } from '../bands/result.ts';
import type { Diagnosis, Reach } from '../causes/result.ts';
import type { NoteVerdict } from '../notes/result.ts';
import type { ReviewResult } from '../review/result.ts';
import type { Problem } from '../shared/fault.ts';
import type { Finding } from '../shared/finding.ts';
import type { Change, Sweep } from '../tables/change.ts';

/** `error` means that the gate could not judge. */
export type Verdict = 'pass' | 'warn' | 'fail' | 'error';

export interface NotedChange extends Change {
  note: NoteVerdict;
}

export type PassName =
  'targets' | 'tables' | 'derived' | 'parity' | 'review' | 'arena' | 'pacing' | 'playtests' | 'checks' | 'notes';

export interface PassOutcome {
  name: PassName;
  status: 'ran' | 'not-supplied' | 'skipped';
  /** Why it was skipped. */
  reason?: string;
}

export type CommandName = 'check' | 'diff' | 'run' | 'set' | 'notes' | 'tune' | 'search' | 'init' | 'calibrate';

/** How the verdict was reached. It holds no timings, so the same inputs give the same report. */
export interface Method {
  /** All but `check` and `diff` give a report only as their error. */
  command: CommandName;
  config?: string;
  /** `ref` is the name that it was asked for by. For `diff`, it is the path. */
  base?: { ref: string; commit?: string };
  head?: { ref: string; commit?: string; uncommitted?: boolean };
  seed?: number;
  /** The chance that a check fails although every band holds. */
  falseAlarm?: number;
  /** The least coverage of every interval. */
  confidence?: number;
  /** Every other threshold used, by name. */
  thresholds: Record<string, number | string>;
  /** The formulas used, by name. */
  formulas: Record<string, string>;
  passes: PassOutcome[];
  earliestPassTouched?: PassName;
  /** Inputs that were absent, in words. */
  notSupplied: string[];
  /** How this run departs from the configured check: another seed, a filter, a value tried on a copy. */
  whatIf: string[];
  /** Set when this run only filled the run store, as "2/4". It judged nothing, so its verdict is `error`. */
  shard?: string;
  /** The command that gives this report again. */
  replay?: string;
}

/** All that one run of the gate found. Every rendering and the exit code come from it. */
export interface Report {
  schemaVersion: 1;
  verdict: Verdict;
  /** Why the gate could not judge. Empty unless the verdict is `error`. */
  errors: Problem[];
  changes: NotedChange[];
  sweeps: Sweep[];
  bands: BandResult[];
  checks: CheckResult[];
  diagnoses: Diagnosis[];
  reach: Reach[];
  arena?: ArenaResult;
  review?: ReviewResult;
  findings: Finding[];
  method: Method;
  runs: {
    played: number;
    reused: number;
    /** Why runs that the store has were played again, or why none were stored. */
    missed?: string;
  };
}
