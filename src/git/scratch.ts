import { lstatSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onExit } from 'signal-exit';

export interface ScratchFolder {
  dir: string;
  remove(): Promise<void>;
}

// Only `kill -9` leaves a folder behind. This is longer than any time budget, so none in use is taken for one.
const abandonedMs = 8 * 24 * 3600_000;

function removeFolder(dir: string): void {
  try {
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // A file that a game still holds open must not cost the verdict.
  }
}

/** A temporary folder that is removed on every exit, signals included. */
export function scratchFolder(env: NodeJS.ProcessEnv = process.env): ScratchFolder {
  // A runner empties RUNNER_TEMP after each job, even one that it had to kill.
  const parent = env.RUNNER_TEMP || env.TMPDIR || tmpdir();
  const dir = realpathSync.native(mkdtempSync(join(parent, 'balance-gate-scratch-')));
  for (const name of readdirSync(parent).filter((other) => /^balance-gate-scratch-\w{6}$/.test(other))) {
    const made = lstatSync(join(parent, name), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
    if (Date.now() - made > abandonedMs) removeFolder(join(parent, name));
  }
  const wipe = (): void => removeFolder(dir);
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
