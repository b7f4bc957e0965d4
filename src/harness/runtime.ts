import { execFile } from 'node:child_process';
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, posix } from 'node:path';
import type { HarnessConfig } from '../config/sections/harness.ts';
import type { Snapshot } from '../git/snapshot.ts';
import { remembered } from '../shared/remembered.ts';
import { heapFlagsFor } from '../shared/v8.ts';
import { commandWords } from './command-words.ts';
import { printSearchPath, type PythonInstall, pythonInstall } from './python.ts';
import { type Borrowing, planBorrowing } from './trees/dependencies.ts';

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

  /** The words of the commands that make and play a game, or of one check. */
  words({ origin }: Snapshot, harness: HarnessConfig, check?: string): Promise<string[]> {
    const { process, command, setup, build, cwd } = harness;
    const line = check ?? [process, command, setup, build].join(' ');
    return this.#once(origin, ['words', line, cwd], () => commandWords(origin, line, cwd));
  }

  /** For a game or a check that may run on Python: what that Python has installed. */
  python({ origin }: Snapshot, harness: HarnessConfig, check?: string): Promise<PythonInstall | undefined> {
    const { module, process, command, setup, build, cwd = '.' } = harness;
    return this.#once(origin, ['python', module, process, command, setup, build, cwd, check], async () => {
      if ((module && !check) || !origin.paths.some((path) => path.endsWith('.py'))) return undefined;
      const words = await this.words(origin, harness, check);
      const named = words.find((word) => /(^|\/)python[\d.]*$/.test(word));
      const inVenv = words.map((word) => /^.*venv\/bin\//.exec(word)?.[0]).find(Boolean);
      const venv = inVenv ?? (words.some((word) => /^(uv|poetry|pdm|pipenv|hatch)$/.test(word)) && '.venv/bin/');
      const word = venv ? `${venv}python` : (named ?? (this.find('python3') ? 'python3' : 'python'));
      const path = posix.join(cwd, word);
      // A Python in the checkout is the user's own only if no commit holds it.
      const program = this.find(word) ?? (word !== basename(word) && !origin.contentId(path) && join(this.root, path));
      if (!program || !isProgram(program)) return undefined;
      const searchPath = (await this.ask(program, '-c', printSearchPath)).split(delimiter).filter(isAbsolute);
      const reinstalls = /\bpip3? install\b(?!.* -e )[^&;]* \.(\S*)?( |$)/.test(`${setup} && ${build}`);
      const install = await pythonInstall(this.root, origin, searchPath, reinstalls);
      // A console script or a Makefile does not say that it runs Python, but then the game itself is installed.
      const isPython = !!named || !!venv || words.some((each) => /^pytest$|\.py$/.test(each));
      return isPython || install.ownFolders.length > 0 ? install : undefined;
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
