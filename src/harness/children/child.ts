import type { ChildProcess, StdioOptions } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import type { Groups } from './groups.ts';

/** Where and how a child runs. */
export interface Site {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly groups: Groups;
  /** Aborted when the runner closes or runs out of time. */
  readonly signal: AbortSignal;
  /** Receives the game's own output. */
  readonly onOutput?: (text: string) => void;
}

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
  /** Why it never started. */
  error?: NodeJS.ErrnoException;
}

const tailCharacters = 4000;
const tailLines = 30;

/** A child process in a group of its own, with the last of what it printed. */
export class Child {
  readonly process: ChildProcess;
  readonly ended: Promise<Ending>;
  running = true;
  private tail = '';

  /** A string goes to the shell, and a list does not. With `onStdout`, the caller decides what of it is log. */
  constructor(
    command: string | readonly string[],
    private readonly site: Site,
    { stdio = ['ignore', 'pipe', 'pipe'], onStdout }: { stdio?: StdioOptions; onStdout?: (text: string) => void } = {},
  ) {
    site.signal.throwIfAborted();
    const [program = '', ...args] = [command].flat();
    const { cwd, env } = site;
    const shell = typeof command === 'string';
    const child = spawn(program, args, { cwd, env, stdio, shell, detached: process.platform !== 'win32' });
    this.process = child;
    if (child.pid !== undefined) site.groups.add(child.pid);
    child.stdin?.on('error', () => {});
    child.stdout?.setEncoding('utf8').on('data', onStdout ?? ((text: string) => this.log(text)));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => this.log(text));
    this.ended = new Promise((resolve) => {
      let grace: NodeJS.Timeout | undefined;
      const end = (ending: Ending): void => {
        this.running = false;
        clearTimeout(grace);
        for (const stream of child.stdio) stream?.destroy();
        resolve(ending);
      };
      child.on('error', (error) => child.pid === undefined && end({ code: null, signal: null, error }));
      child.on('close', (code, signal) => end({ code, signal }));
      child.on('exit', (code, signal) => {
        this.kill();
        // A daemon that left the group may hold the pipes open for ever.
        grace = setTimeout(() => setImmediate(end, { code, signal }), 1000);
      });
    });
  }

  log(text: string): void {
    this.site.onOutput?.(text);
    this.tail += text;
    if (this.tail.length > tailCharacters * 4) this.tail = this.tail.slice(-tailCharacters);
  }

  get output(): string {
    const lines = stripVTControlCharacters(this.tail.slice(-tailCharacters)).trimEnd().split(/\r?\n/);
    return lines.slice(-tailLines).join('\n');
  }

  kill(): void {
    this.running = false;
    if (this.process.pid !== undefined) this.site.groups.kill(this.process.pid);
  }

  async stop(): Promise<void> {
    this.kill();
    await this.ended;
  }
}

/** Completes "It …". */
export function describeEnding({ code, signal, error }: Ending): string {
  if (error) return `could not start (${error.code === 'ENOENT' ? `${error.path} was not found` : error.message})`;
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}

/** A timer in seconds. Node fires at once past 2³¹ ms, so longer waits are cut to that. */
export function after(seconds: number, action: () => void): NodeJS.Timeout {
  return setTimeout(action, Math.min(seconds * 1000, 2 ** 31 - 1));
}
