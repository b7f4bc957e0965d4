import { execFile } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, posix } from 'node:path';
import type { HarnessConfig } from '../config/sections/harness.ts';
import type { Snapshot } from '../git/snapshot.ts';
import { remembered } from '../shared/remembered.ts';
import { wordsOfCommand } from '../shared/shell.ts';
import { heapFlagsFor } from '../shared/v8.ts';
import { printSearchPath, type PythonInstall, pythonInstall } from './python.ts';
import { type Borrowing, planBorrowing } from './trees/dependencies.ts';
import { textIn } from './trees/manifests.ts';

const versionFlags: [program: RegExp, flag: string][] = [
  [/^(python[\d.]*|pypy3?|ruby|perl|php|deno|bun|java|dotnet|cargo|rustc|gcc|g\+\+|clang|godot\d?)$/, '--version'],
  [/^(lua[\d.]*|luajit)$/, '-v'],
  [/^go$/, 'version'],
];

interface Node {
  path: string;
  version: string;
}

export function isProgram(path: string): boolean {
  const stats = existsSync(path) ? statSync(path) : undefined;
  return stats?.isFile() === true && (process.platform === 'win32' || (stats.mode & 0o111) !== 0);
}

/** The programs and packages on this machine that games run on, each asked about once. */
export class Runtimes {
  private readonly answers = new Map<string, Promise<string>>();
  private readonly known = remembered<Snapshot, Map<string, Promise<unknown>>>(() => new Map());
  private chosen?: Promise<Node>;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly root: string,
  ) {}

  /** What starts a worker. */
  async nodeCommand(): Promise<string[]> {
    const { path, version } = await this.node();
    return [path, ...heapFlagsFor(version)];
  }

  /**
   * The `node` on PATH, which installed the game's dependencies and runs its own scripts. In the Action ours is the
   * runner's, whatever the workflow set up. Ours serves only when PATH has none, or one too old for the worker.
   */
  node(): Promise<Node> {
    return (this.chosen ??= this.chooseNode());
  }

  private async chooseNode(): Promise<Node> {
    const ours = { path: process.execPath, version: process.version };
    const found = this.find('node');
    if (!found || realpathSync(found) === ours.path) return ours;
    const answer = await this.ask(found, '-p', 'process.version + " " + process.execPath');
    const [, version, major, path] = /^(v(\d+)\S+) (.+)/.exec(answer) ?? [];
    return version && path && Number(major) >= 20 ? { path, version } : ours;
  }

  /** The program that a word of a command starts, if it is a bare name or an absolute path. */
  find(word: string): string | undefined {
    if (word !== basename(word)) return isAbsolute(word) && isProgram(word) ? word : undefined;
    const folders = (this.env.PATH ?? this.env.Path ?? '').split(delimiter).filter(isAbsolute);
    return folders.map((folder) => join(folder, process.platform === 'win32' ? `${word}.exe` : word)).find(isProgram);
  }

  /** Only a bare name is asked: a path may be a program of the pull request's. */
  versionOf(word: string): Promise<string> | undefined {
    const flag = versionFlags.find(([pattern]) => pattern.test(word))?.[1];
    return flag === undefined ? undefined : this.ask(word, flag);
  }

  borrowing({ origin }: Snapshot, harness: HarnessConfig, check?: string): Promise<Borrowing> {
    const { module, process, command, setup, build, cwd } = harness;
    const key = ['borrowing', module, process, command, setup, build, cwd, check];
    return this.#once(origin, key, () => planBorrowing(this.root, origin, harness, check));
  }

  /** The words of the commands that make and play a game, or of one check, and of the shell scripts that they name. */
  words({ origin }: Snapshot, harness: HarnessConfig, check?: string): Promise<string[]> {
    const { process, command, setup, build, cwd = '.' } = harness;
    const line = check ?? [process, command, setup, build].join(' ');
    return this.#once(origin, ['words', line, cwd], async () => {
      const words = new Set(wordsOfCommand(line));
      for (const word of words) {
        const path = posix.join(cwd, word);
        if (origin.contentId(path) === undefined || (await origin.size(path)) > 2 ** 16) continue;
        const [first = '', ...rest] = (await textIn(origin, path)).split('\n');
        const isShell = /\.(sh|bash)$/.test(path) || /^#!.*sh\b/.test(first);
        const lines = isShell
          ? [first, ...rest.filter((each) => !/^\s*#/.test(each))]
          : first.startsWith('#!')
            ? [first]
            : [];
        for (const more of wordsOfCommand(lines.join(' ').replace(/^#!|[()`]/g, ' '))) words.add(more);
      }
      return [...words].filter(Boolean);
    });
  }

  /** For a game or a check that runs on Python: what that Python has installed. */
  async python(snapshot: Snapshot, harness: HarnessConfig, check?: string): Promise<PythonInstall | undefined> {
    const words = await this.words(snapshot, harness, check);
    if (!words.some((word) => /(^|\/)(python[\d.]*|pytest)$|\.py$/.test(word))) return undefined;
    const named = words.find((word) => /(^|\/)python[\d.]*$/.test(word));
    const picksVenv = words.some((word) => /^(uv|poetry|pdm|pipenv|hatch|conda)$|\/activate$/.test(word));
    const word = picksVenv ? '.venv/bin/python' : (named ?? (this.find('python3') ? 'python3' : 'python'));
    const path = posix.join(harness.cwd ?? '.', word);
    // A Python in the checkout is the user's own only if no commit holds it.
    const program = this.find(word) ?? (word !== basename(word) && !snapshot.contentId(path) && join(this.root, path));
    if (!program || !isProgram(program)) return undefined;
    return this.#once(snapshot.origin, ['python', program], async () => {
      const searchPath = await this.ask(program, '-c', printSearchPath);
      return pythonInstall(this.root, snapshot.origin, searchPath.split(delimiter).filter(isAbsolute));
    });
  }

  #once<T>(origin: Snapshot, key: unknown[], make: () => Promise<T>): Promise<T> {
    const [known, name] = [this.known(origin), JSON.stringify(key)];
    if (!known.has(name)) known.set(name, make());
    return known.get(name) as Promise<T>;
  }

  /** The first line that a program prints. */
  private ask(program: string, ...args: string[]): Promise<string> {
    const key = [program, ...args].join(' ');
    let answer = this.answers.get(key);
    answer ??= new Promise((resolve) => {
      execFile(program, args, { env: this.env, cwd: this.root, timeout: 20_000 }, (_, stdout, stderr) =>
        resolve((stdout || stderr).trim().split(/\r?\n/)[0]!),
      );
    });
    this.answers.set(key, answer);
    return answer;
  }
}
