import type { Config } from '../schema.ts';
import type { TableOptions } from '../sections/tables.ts';
import { type Loosening, newReason } from './loosening.ts';
import { loweredRules } from './settings.ts';

export interface Listing {
  /** Each side's tables by its own config. */
  base: ReadonlyMap<string, TableOptions>;
  head: ReadonlyMap<string, TableOptions>;
  /** Whether the head has this file, as a table or not. */
  exists(file: string): boolean;
  /** The keys of the head's rows under a table or address, if it has that. */
  keysOf?: (table: string) => string[] | undefined;
}

const patternsOf = ({ tables = [] }: Config): string[] =>
  tables.map((spec) => (typeof spec === 'object' ? spec.files : spec));

/** Compares file by file, so that writing a pattern another way loosens nothing. */
export function* tableLoosenings(base: Config, head: Config, listing: Listing): Generator<Loosening> {
  const hasNew = [...listing.head.keys()].some((file) => !listing.base.has(file));
  const patterns = patternsOf(head);
  const keepsPatterns = patternsOf(base).every((pattern) => patterns.includes(pattern));
  const held = new Map(listing.head);
  for (const [file, was] of listing.base) {
    const now = listing.head.get(file);
    const restore = (config: Config): void => {
      if (listing.exists(file))
        held.set(file, { ...(now ?? was), ignore: was.ignore, rules: was.rules, schema: was.schema });
      config.tables = [...held].map(([files, options]) => ({ ...options, files }));
    };
    const table = { id: `tables/${file}`, path: ['tables', patterns.lastIndexOf(file)], restore };
    if (!now) {
      // A file that was renamed, or deleted from under a pattern that stays, shows in the diff instead.
      if (listing.exists(file) || !(hasNew || keepsPatterns)) yield { ...table, what: 'was dropped', dropped: true };
      continue;
    }
    const why = newReason(was, now);
    const ignored = (now.ignore ?? []).filter((pattern) => !was.ignore?.includes(pattern));
    if (ignored.length > 0) yield { ...table, what: `now ignores ${ignored.join(', ')}`, why };
    if (was.schema && !now.schema) yield { ...table, what: 'lost its schema', why };
    for (const lowered of loweredRules(was.rules, now.rules, base.rules)) {
      yield { ...table, what: `has ${lowered.rule} ${lowered.what}`, why: lowered.why ?? why };
    }
  }
}
