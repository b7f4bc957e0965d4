/** The worker's first message. */
export interface Load {
  module: string;
  /** The file that holds each table's plain content. */
  tables: [table: string, file: string][];
  /** Gains a line as each run ends, so the runner can tell which run hung or crashed without being woken for each. */
  results: string;
  /** The folders that keep transpiled code: for later commands too, and for this one. */
  cache: { lasting: string; passing: string };
}

export interface Batch {
  /** `params` is exact JSON. */
  fixtures: { scenario: string; params: string; duel?: { a: string; b: string } }[];
  /** Each run's index into `fixtures`. */
  order: number[];
  seeds: number[];
  /** Whether results may wait a moment to be written, and so be lost to a hang or a sudden death. */
  mayHold: boolean;
}

/** The answer to either. After a failure the worker plays no more. */
export interface Reply {
  failure?: { what: string; fix?: string };
}
