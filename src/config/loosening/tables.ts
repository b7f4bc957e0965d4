import type { Config } from '../schema.ts';
import type { TableOptions } from '../sections/tables.ts';
import { type Loosening, newReason } from './loosening.ts';
import { loweredRules } from './settings.ts';

/** The tables of one side, with the index of the entry in `tables` that each comes from. */
export type Listed = ReadonlyMap<string, { options: TableOptions; index: number }>;

export interface Listing {
  base: Listed;
  head: Listed;
  /** Whether the head has this file, as a table or not. */
  exists(file: string): boolean;
}

const literal = (file: string): string => file.replace(/[\\*?[\]{}()!+@|]/g, '[$&]');

/** Compares file by file, so that writing a pattern another way loosens nothing. */
export function* tableLoosenings(base: Config, head: Config, listing: Listing): Generator<Loosening> {
  const hasNew = [...listing.head.keys()].some((file) => !listing.base.has(file));
  const patternOf = (config: Config, index: number): string | undefined => {
    const spec = config.tables?.[index];
    return typeof spec === 'object' ? spec.files : spec;
  };
  const kept = new Set(head.tables?.map((_, index) => patternOf(head, index)));
  for (const [file, before] of listing.base) {
    const id = `tables/${file}`;
    const after = listing.head.get(file);
    const restore = (config: Config): void => {
      if (listing.exists(file)) (config.tables ??= []).push({ ...before.options, files: literal(file) });
    };
    if (!after) {
      // A file that was renamed, or deleted from under a pattern that stays, shows in the diff instead.
      const isInDiff = !listing.exists(file) && (hasNew || kept.has(patternOf(base, before.index)));
      if (!isInDiff) yield { id, path: ['tables'], what: 'was dropped', dropped: true, restore };
      continue;
    }
    const [was, now] = [before.options, after.options];
    const why = newReason(was, now);
    const path = ['tables', after.index];
    const revert = (config: Config): void => {
      const { ignore, rules, schema } = was;
      config.tables![after.index] = { ...now, files: patternOf(head, after.index)!, ignore, rules, schema };
    };
    const ignored = (now.ignore ?? []).filter((pattern) => !was.ignore?.includes(pattern));
    if (ignored.length > 0) yield { id, path, what: `now ignores ${ignored.join(', ')}`, why, restore: revert };
    if (was.schema && !now.schema) yield { id, path, what: 'lost its schema', why, restore: revert };
    for (const lowered of loweredRules(was.rules, now.rules, base.rules)) {
      yield { id, path, what: `has ${lowered.rule} ${lowered.what}`, why: lowered.why ?? why, restore: revert };
    }
  }
}
