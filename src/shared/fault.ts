export interface Place {
  file: string;
  /** Counted from 1. */
  line?: number;
}

/** One reason why the gate could not judge: its place, its cause and its fix. */
export interface Problem {
  message: string;
  fix?: string;
  file?: string;
  line?: number;
  /** The last lines that the game printed. */
  output?: string;
  /** A command that repeats the failing run. */
  replay?: string;
}

/** A mistake in the user's input or game, as opposed to a bug here: shown without a stack, with exit code 2. */
export class Fault extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem | Problem[]) {
    const all = [problems].flat();
    super(all.map((problem) => problem.message).join('\n'));
    this.name = 'Fault';
    this.problems = all;
  }
}

/** For work that the check can do without. A bug is still thrown. */
export async function unlessFault<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

/** The result of `work`, or the Fault that it throws. A bug is still thrown. */
export function orFault<T>(work: () => T): T | Fault {
  try {
    return work();
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What to report for anything thrown. A bug keeps its stack. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Fault) return error.problems;
  return [
    {
      message: `balance-gate hit a bug of its own: ${messageOf(error)}`,
      fix: 'Report it to the maintainers with this output.',
      output: error instanceof Error ? error.stack : undefined,
    },
  ];
}
