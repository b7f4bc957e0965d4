import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

export interface ScratchFolder {
  dir: string;
  remove(): Promise<void>;
}

/** A temporary folder that is removed on every exit, signals included. */
export function scratchFolder(env: NodeJS.ProcessEnv = process.env): ScratchFolder {
  // A runner empties RUNNER_TEMP after each job, even one that it had to kill.
  const dir = realpathSync.native(mkdtempSync(join(env.RUNNER_TEMP || env.TMPDIR || tmpdir(), 'balance-gate-')));
  const wipe = (): void => {
    try {
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // A file that a game still holds open must not cost the verdict.
    }
  };
  // Last, so that the processes which write here have been stopped.
  const forget = onExit(wipe, { alwaysLast: true });
  return {
    dir,
    remove() {
      wipe();
      forget();
      return Promise.resolve();
    },
  };
}
