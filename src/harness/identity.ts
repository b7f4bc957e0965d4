import type { HarnessConfig } from '../config/sections/harness.ts';
import type { Snapshot } from '../git/snapshot.ts';
import { folderMatcher } from '../shared/globs.ts';
import { digest } from './digest.ts';
import { stringifyExact } from '../shared/exact-json.ts';
import type { Fixture, Side } from './game.ts';

export interface Identity {
  /** Covers the harness settings and every input but the tables' contents. */
  frame: string;
  /** Covers the tables' contents too. */
  id: string;
}

type NotInputs = (path: string) => boolean;

/** Names games by content, with nothing of the machine or the checkout's path. */
export class Identities {
  // Variants differ in tables alone, so the walk over all the other files is done once.
  private readonly frames = new WeakMap<Snapshot, { settings: string; notInputs: NotInputs; frame: string }>();

  of({ snapshot, tables }: Side, harness: HarnessConfig, notInputs: NotInputs): Identity {
    const files = new Set(tables.map((table) => table.file));
    const read = tables.map(({ file, format, options }) => [
      file,
      format,
      { ...options, rules: undefined, why: undefined },
    ]);
    const settings = JSON.stringify([Object.entries(harness).sort(), read]);
    const owner = [...snapshot.edits.keys()].every((path) => files.has(path)) ? snapshot.origin : snapshot;
    let known = this.frames.get(owner);
    if (known?.settings !== settings || known.notInputs !== notInputs) {
      const ignored = folderMatcher(harness.ignore ?? []);
      const named = [harness.module, harness.process, harness.command, harness.setup, harness.build].join(' ');
      const isInput = (path: string): boolean => !(notInputs(path) || ignored(path)) || named.includes(path);
      const inputs = owner.paths.filter((path) => !files.has(path) && isInput(path));
      const listing = inputs.map((path) => [path, owner.contentId(path), ...(owner.isExecutable(path) ? ['x'] : [])]);
      const frame = digest(JSON.stringify([settings, listing]));
      this.frames.set(owner, (known = { settings, notInputs, frame }));
    }
    const contents = tables.map((table) => snapshot.contentId(table.file) ?? digest(table.bytes));
    return { frame: known.frame, id: digest(JSON.stringify([known.frame, contents])) };
  }
}

/** All that the harness is told of a fixture. */
export function fixtureKey({ scenario, params, duel }: Fixture): string {
  return digest(stringifyExact([scenario, params, duel ? [duel.a, duel.b] : []]));
}
