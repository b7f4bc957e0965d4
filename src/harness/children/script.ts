import { Fault } from '../../shared/fault.ts';
import { after, Child, describeEnding, type Site } from './child.ts';

/** Runs a shell command to its end. `title` opens the message if it hangs, is killed or cannot start. */
export async function runScript(
  title: string,
  command: string,
  site: Site,
  seconds = 900,
): Promise<{ code: number; output: string; log: string }> {
  const child = new Child(command, site);
  let late = false;
  const timer = after(seconds, () => {
    late = true;
    child.kill();
  });
  const ending = await child.ended;
  clearTimeout(timer);
  site.signal.throwIfAborted();
  const { output } = child;
  if (late) {
    const fix = 'If it is only slow, raise harness.scriptTimeout.';
    throw new Fault({ message: `${title} did not finish in ${seconds} s.`, fix, output });
  }
  // A shell reports the death of its own child as 128 plus the signal.
  const signal = ending.signal ?? fatalSignals[(ending.code ?? 0) - 128];
  if (ending.code !== null && !signal) return { code: ending.code, output, log: child.printed };
  const message = `${title} ${describeEnding({ ...ending, signal: signal ?? null })}.`;
  throw new Fault({ message, fix: 'Run it by hand to see why.', output });
}

const fatalSignals: Partial<Record<number, NodeJS.Signals>> = {
  6: 'SIGABRT',
  9: 'SIGKILL',
  11: 'SIGSEGV',
  15: 'SIGTERM',
};
