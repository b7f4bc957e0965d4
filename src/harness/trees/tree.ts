import { chmodSync, lstatSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { HarnessConfig } from '../../config/sections/harness.ts';
import { writeEdit } from '../../git/edits.ts';
import type { Snapshot } from '../../git/snapshot.ts';
import { Fault } from '../../shared/fault.ts';
import type { Site } from '../children/child.ts';
import { environmentIn } from '../children/environment.ts';
import { runScript } from '../children/script.ts';
import type { Side } from '../game.ts';
import { titleOf } from '../side.ts';
import { borrowDependencies, onlyInstalls } from './dependencies.ts';
import { changedSince, stampOf, type Stamps, stampsOf } from './stamps.ts';

/** What every tree of a runner shares. */
export interface Grounds extends Omit<Site, 'cwd' | 'onOutput'> {
  /** The user's checkout. */
  readonly root: string;
  /** The runner's scratch folder, made on first use. */
  scratch(): string;
  onStage(stage: string): void;
}

export interface Tenant {
  readonly side: Side;
  readonly harness: HarnessConfig;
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

  site({ cwd: folder = '.' }: HarnessConfig, onOutput?: Site['onOutput']): Site {
    const { env, root, groups, signal } = this.grounds;
    const cwd = resolve(this.dir, folder);
    return { cwd, env: environmentIn(env, root, this.dir, cwd), groups, signal, onOutput };
  }

  /** Whether `tenant` could move in without a new checkout. */
  suits({ side, harness }: Tenant): boolean {
    return this.clean?.origin === side.snapshot.origin && this.clean.recipe === recipeOf(harness);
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
    if (build) await this.step('build', build, tenant);
  }

  private async create(tenant: Tenant, snapshot: Snapshot): Promise<void> {
    const { harness, side } = tenant;
    this.clean = undefined;
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
    mkdirSync(this.dir);
    await snapshot.checkout(this.dir);
    const { cwd } = this.site(harness);
    if (!join(cwd, '/').startsWith(join(this.dir, '/')) || !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
      const fix = 'Name a folder of the repository, relative to its root.';
      throw new Fault({ message: `harness.cwd is ${harness.cwd}, and ${titleOf(side)} has no such folder.`, fix });
    }
    const tracked = new Map(snapshot.paths.map((path) => [path, stampOf(join(this.dir, path))]));
    const borrowed = await borrowDependencies(this.grounds.root, this.dir, snapshot.origin, harness);
    this.advice = borrowed.advice;
    if (harness.setup && borrowed.needsSetup) await this.step('setup', harness.setup, tenant);
    const stamps = stampsOf(this.dir);
    // Only plain files that setup left alone can be put back from the snapshot.
    const modes = new Map<string, number>();
    for (const [path, stamp] of tracked) {
      const stats = stamp && stamps.get(path) === stamp ? lstatSync(join(this.dir, path)) : undefined;
      if (stats?.isFile()) modes.set(path, stats.mode);
    }
    this.clean = { origin: snapshot, recipe: recipeOf(harness), stamps, modes };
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

  private async step(name: 'setup' | 'build', command: string, { side, harness }: Tenant): Promise<void> {
    this.grounds.onStage(`Running ${name}`);
    const title = `harness.${name} (${command}) on ${titleOf(side)}`;
    const { code, output } = await runScript(title, command, this.site(harness), harness.scriptTimeout);
    const fix = this.advice ?? 'It runs in a copy of the files that git does not ignore. Try it in a fresh clone.';
    if (code !== 0) throw new Fault({ message: `${title} exited with code ${code}.`, fix, output });
    this.grounds.onStage('Playing');
  }
}

function recipeOf({ setup, build, cwd }: HarnessConfig): string {
  return JSON.stringify([setup, build, cwd]);
}
