import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { HarnessConfig } from '../../config/sections/harness.ts';
import { writeEdit } from '../../git/edits.ts';
import type { Snapshot } from '../../git/snapshot.ts';
import { Fault } from '../../shared/fault.ts';
import { isInside } from '../../shared/paths.ts';
import type { Site } from '../children/child.ts';
import { environmentIn, variablesFor } from '../children/environment.ts';
import { runScript } from '../children/script.ts';
import type { Side } from '../game.ts';
import { UnfitTree } from '../unfit-tree.ts';
import type { Runtimes } from '../runtime.ts';
import { SetupFailed } from '../setup-failed.ts';
import { titleOf } from '../side.ts';
import { borrow, onlyInstalls } from './dependencies.ts';
import { link } from './mirror.ts';
import { changedSince, stampOf, type Stamps, stampsOf } from './stamps.ts';

/** What every tree of a runner shares. */
export interface Grounds extends Omit<Site, 'cwd' | 'onOutput'> {
  /** The user's checkout. */
  readonly root: string;
  readonly runtimes: Runtimes;
  /** The runner's scratch folder, made on first use. */
  scratch(): string;
  onStage(stage: string): void;
}

export interface Tenant {
  readonly side: Side;
  readonly harness: HarnessConfig;
  /** Set when the tree is made for the command of a check, in place of the game. */
  readonly check?: string;
}

/** A scratch folder that holds one game at a time. Variants of one origin take turns without a new checkout. */
export class Tree {
  readonly dir: string;
  /** Why dependencies are missing here, if they are. It explains a failure better than the failure does. */
  advice?: string;
  /** The folder after setup, before edits and build. */
  private clean?: { origin: Snapshot; recipe: string; stamps: Stamps; modes: Map<string, number> };

  constructor(
    private readonly grounds: Grounds,
    name: string,
  ) {
    this.dir = join(grounds.scratch(), name);
  }

  /** Where and how the game runs here or, with `check`, that command. */
  async site(
    { side, harness }: Tenant,
    { check, onOutput }: { check?: string; onOutput?: Site['onOutput'] } = {},
  ): Promise<Site> {
    const { root, groups, signal, mask, runtimes } = this.grounds;
    const cwd = resolve(this.dir, harness.cwd ?? '.');
    const env = environmentIn(variablesFor(this.grounds.env, harness, check !== undefined), root, this.dir, cwd);
    // A target folder that all trees shared would hold only the program that was built last.
    const shared = env.CARGO_TARGET_DIR;
    if (shared && isAbsolute(shared) && !isInside(this.dir, shared) && !JSON.stringify(harness).includes(shared)) {
      env.CARGO_TARGET_DIR = join(this.dir, isInside(root, shared) ? shared.slice(root.length) : 'target');
    }
    const python = await runtimes.python(side.snapshot, harness, check);
    if (python?.stale && !harness.setup && !harness.build) {
      throw new UnfitTree({
        message: `Python has ${python.stale} installed, and ${titleOf(side)} pins another version.`,
        fix: 'Install the packages, or set harness.setup to a command that installs them into a .venv.',
      });
    }
    const own = (python?.ownFolders ?? []).map((folder) => join(this.dir, folder));
    if (own.length > 0) env.PYTHONPATH = [env.PYTHONPATH ?? [], own].flat().join(delimiter);
    return { cwd, env, groups, signal, mask, onOutput };
  }

  /** Whether `tenant` could move in without a new checkout. */
  suits(tenant: Tenant): boolean {
    return this.clean?.origin === tenant.side.snapshot.origin && this.clean.recipe === recipeOf(tenant);
  }

  /** Makes the folder hold this game, built, and nothing of the last one. */
  async prepare(tenant: Tenant): Promise<void> {
    const { snapshot } = tenant.side;
    // With no build step, a setup that does more than install may be what reads the tables.
    const { setup, build } = tenant.harness;
    const setupReadsEdits =
      snapshot.edits.size > 0 && !!setup && !build && !(await onlyInstalls(setup, snapshot.origin));
    if (setupReadsEdits || !this.suits(tenant) || !(await this.restore())) {
      await this.create(tenant, setupReadsEdits ? snapshot : snapshot.origin);
    }
    if (!setupReadsEdits) for (const [path, bytes] of snapshot.edits) await writeEdit(this.dir, path, bytes);
    if (!build) return;
    // A checkout gives every file the same time, and `make` would keep committed output that is older than its table.
    const now = new Date(Date.now() + 1);
    const tables = tenant.side.tables.map(({ file }) => join(this.dir, file));
    for (const path of tables.filter((each) => existsSync(each))) utimesSync(path, now, now);
    await this.step('build', build, tenant);
  }

  private async create(tenant: Tenant, snapshot: Snapshot): Promise<void> {
    const { harness, side } = tenant;
    this.clean = undefined;
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
    mkdirSync(this.dir);
    await snapshot.checkout(this.dir);
    const { root, runtimes } = this.grounds;
    const cwd = resolve(this.dir, harness.cwd ?? '.');
    if (!join(cwd, '/').startsWith(join(this.dir, '/')) || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      const fix = 'Name a folder of the repository, relative to its root.';
      throw new Fault({ message: `harness.cwd is ${harness.cwd}, and ${titleOf(side)} has no such folder.`, fix });
    }
    for (const path of snapshot.paths) this.keepInside(join(this.dir, path));
    const tracked = new Map(snapshot.paths.map((path) => [path, stampOf(join(this.dir, path))]));
    const borrowed = await runtimes.borrowing(snapshot, harness, tenant.check);
    await borrow(root, this.dir, snapshot.origin, borrowed);
    this.advice = borrowed.advice;
    if (harness.setup && borrowed.needsSetup) await this.step('setup', harness.setup, tenant);
    const stamps = stampsOf(this.dir);
    // Only plain files that setup left alone can be put back from the snapshot.
    const modes = new Map<string, number>();
    for (const [path, stamp] of tracked) {
      const stats = stamp && stamps.get(path) === stamp ? lstatSync(join(this.dir, path)) : undefined;
      if (stats?.isFile()) modes.set(path, stats.mode);
    }
    this.clean = { origin: snapshot, recipe: recipeOf(tenant), stamps, modes };
  }

  /** An absolute link into the checkout would make every tree read the head's file. */
  private keepInside(path: string): void {
    if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return;
    const written = readlinkSync(path);
    const target = isAbsolute(written) && existsSync(written) ? realpathSync(written) : written;
    if (!isInside(this.grounds.root, target)) return;
    rmSync(path);
    link(this.dir + target.slice(this.grounds.root.length), path);
  }

  /** Undoes every write since setup. False if one cannot be undone. */
  private async restore(): Promise<boolean> {
    const clean = this.clean!;
    const { origin, stamps, modes } = clean;
    const changed = changedSince(this.dir, stamps);
    if (changed.some((path) => stamps.has(path) && stamps.get(path) !== 'folder' && !modes.has(path))) return false;
    this.clean = undefined;
    for (const path of changed) rmSync(join(this.dir, path), { recursive: true, force: true, maxRetries: 3 });
    for (const path of changed.filter((path) => stamps.has(path))) {
      const file = join(this.dir, path);
      const mode = modes.get(path);
      mkdirSync(mode === undefined ? file : dirname(file), { recursive: true });
      if (mode === undefined) continue;
      writeFileSync(file, await origin.read(path));
      chmodSync(file, mode);
      stamps.set(path, stampOf(file));
    }
    this.clean = clean;
    return true;
  }

  private async step(name: 'setup' | 'build', command: string, tenant: Tenant): Promise<void> {
    const { side, harness } = tenant;
    this.grounds.onStage(`Running ${name}`);
    const title = `harness.${name} (${command}) on ${titleOf(side)}`;
    const { code, output } = await runScript(title, command, await this.site(tenant), harness.scriptTimeout);
    const fix = this.advice ?? 'It runs in a copy of the files that git does not ignore. Try it in a fresh clone.';
    if (code !== 0)
      throw new (this.advice ? UnfitTree : SetupFailed)({ message: `${title} exited with code ${code}.`, fix, output });
    this.grounds.onStage('Playing');
  }
}

function recipeOf({ harness: { module, process, command, setup, build, cwd, env }, check }: Tenant): string {
  return JSON.stringify([module, process, command, setup, build, cwd, env, check]);
}
