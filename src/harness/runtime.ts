import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import type { HarnessConfig } from '../config/sections/harness.ts';
import type { Snapshot } from '../git/snapshot.ts';
import { remembered } from '../shared/remembered.ts';
import { wordsOfCommand } from '../shared/shell.ts';
import { heapFlagsFor } from '../shared/v8.ts';
import { installedFor } from './trees/installs.ts';

const versionFlags: [program: RegExp, flag: string][] = [
  [/^(python[\d.]*|pypy3?|ruby|perl|php|deno|bun|java|dotnet|cargo|rustc|gcc|g\+\+|clang|godot\d?)$/, '--version'],
  [/^(lua[\d.]*|luajit)$/, '-v'],
  [/^go$/, 'version'],
];

interface Node {
  path: string;
  version: string;
}

/** The programs that games run on, each asked about once. */
export class Runtimes {
  private readonly answers = new Map<string, Promise<string>>();
  private readonly installed = remembered((origin: Snapshot) => installedFor(this.root, origin));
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
  private node(): Promise<Node> {
    return (this.chosen ??= this.chooseNode());
  }

  private async chooseNode(): Promise<Node> {
    const ours = { path: process.execPath, version: process.version };
    const name = process.platform === 'win32' ? 'node.exe' : 'node';
    const folders = (this.env.PATH ?? this.env.Path ?? '').split(delimiter);
    const found = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
    if (!found || realpathSync(found) === ours.path) return ours;
    const answer = await this.ask(found, '-p', 'process.version + " " + process.execPath');
    const [, version, major, path] = /^(v(\d+)\S+) (.+)/.exec(answer) ?? [];
    return version && path && Number(major) >= 20 ? { path, version } : ours;
  }

  /** What a stored run depends on outside the tree. It holds no path, so that it is the same on another machine. */
  async describe({ process: program, command, build }: HarnessConfig, { origin }: Snapshot): Promise<string> {
    const words = wordsOfCommand([program, command, build].join(' '));
    const versions = [...new Set(words)].flatMap((word) => {
      const flag = versionFlags.find(([pattern]) => pattern.test(basename(word)))?.[1];
      // Only a bare name is asked: a path may be a program of the pull request's.
      return flag && word === basename(word) ? [this.ask(word, flag)] : [];
    });
    const { version } = await this.node();
    return (
      [process.platform, process.arch, version, ...(await Promise.all(versions))].join('\n') + this.installed(origin)
    );
  }

  /** The first line that a program prints. */
  private ask(program: string, ...args: string[]): Promise<string> {
    let answer = this.answers.get(program);
    answer ??= new Promise((resolve) => {
      execFile(program, args, { env: this.env, cwd: this.root, timeout: 20_000 }, (_, stdout, stderr) =>
        resolve((stdout || stderr).trim().split(/\r?\n/)[0]!),
      );
    });
    this.answers.set(program, answer);
    return answer;
  }
}
