import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { HarnessConfig } from '../../config/sections/harness.ts';
import { Fault } from '../../shared/fault.ts';
import { nearest } from '../../shared/suggest.ts';
import { plainOf } from '../../tables/plain.ts';
import type { Site } from '../children/child.ts';
import { digest } from '../digest.ts';
import { stringifyExact } from '../../shared/exact-json.ts';
import type { Side } from '../game.ts';
import { titleOf } from '../side.ts';
import type { Tenant, Tree } from '../trees/tree.ts';
import { CommandPlayer } from './command.ts';
import { ModulePlayer } from './module.ts';
import { defaultTimeout, type Player } from './player.ts';
import { ProcessPlayer } from './process.ts';

/** Refuses a harness that could play nothing, before any tree is made. */
export function checkHarness({ module, process, command, seeded }: HarnessConfig): void {
  if ([module, process, command].filter(Boolean).length !== 1) {
    const fix = 'Set exactly one of harness.module, harness.process and harness.command.';
    throw new Fault({ message: 'The config does not say how to play the game.', fix });
  }
  if (command && seeded !== false && !/\{(seeds?|runs)\}/.test(command)) {
    const fix = 'Pass {seed}, {seeds} or {runs} to the script. If the game takes no seed, set harness.seeded: false.';
    throw new Fault({ message: 'harness.command is given no seed.', fix });
  }
}

/** Writes each table's plain content once, for all the variants that share it. */
function dataFiles({ tables, snapshot }: Side, scratch: string): [string, string][] {
  return tables.map((table) => {
    const content = snapshot.contentId(table.file) ?? digest(table.bytes);
    const file = join(scratch, `${digest(JSON.stringify([content, table.format, table.options]))}.json`);
    if (!existsSync(file)) writeFileSync(file, stringifyExact(plainOf(table)));
    return [table.file, file];
  });
}

export function startPlayer(
  { side, harness }: Tenant,
  tree: Tree,
  site: Site,
  { node, scratch, store }: { node: string[]; scratch: string; store?: string },
): Player {
  const { command, output, module = '', timeout = defaultTimeout } = harness;
  if (command) return new CommandPlayer({ command, output, timeout, dir: tree.dir }, site);
  if (harness.process) return new ProcessPlayer(harness.process, site, timeout);
  const file = join(tree.dir, module);
  if (!existsSync(file)) {
    const near = nearest(module, side.snapshot.paths);
    const rule = 'The path is relative to the repository root. A file that git ignores must come from harness.build.';
    const message = `harness.module is ${module}, and ${titleOf(side)} has no such file.`;
    throw new Fault({ message, fix: near ? `Did you mean "${near}"?` : rule });
  }
  const passing = join(scratch, 'transpiled');
  const load = { module: file, tables: dataFiles(side, scratch), cache: { lasting: store ?? passing, passing } };
  return new ModulePlayer(node, load, scratch, site, timeout);
}
