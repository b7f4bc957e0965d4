import { amountOf } from '../config/sections/common.ts';
import { noteDefaults, type NotesConfig } from '../config/sections/notes.ts';
import { addressMatcher } from '../tables/address.ts';
import type { Change } from '../tables/change.ts';
import { keyOf } from './text/words.ts';

export interface Tolerances {
  largeChange: number;
  rounding: number;
  roughly: number;
  strict: boolean;
}

export function tolerancesOf(config: NotesConfig = {}): Tolerances {
  return {
    largeChange: amountOf(config.largeChange ?? noteDefaults.largeChange),
    rounding: amountOf(config.rounding ?? noteDefaults.rounding),
    roughly: amountOf(config.roughly ?? noteDefaults.roughly),
    strict: config.strict ?? false,
  };
}

type Located = Pick<Change, 'address' | 'field'>;

/** What the config says of single entities and fields. */
export interface Settings {
  isIgnored(value: Located): boolean;
  better(value: Located): 1 | -1 | undefined;
  unit(value: Located): number | undefined;
  aliases(name: string): string[];
}

export function settingsOf(config: NotesConfig = {}): Settings {
  const [higher, lower] = [fieldMatcher(config.higherIsBetter), fieldMatcher(config.lowerIsBetter)];
  const units = Object.entries(config.units ?? {}).map(([field, unit]) => ({ matches: fieldMatcher([field]), unit }));
  const aliases = new Map(Object.entries(config.aliases ?? {}).map(([name, others]) => [keyOf(name), others]));
  return {
    isIgnored: fieldMatcher(config.ignore),
    better: (value) => (lower(value) ? -1 : higher(value) ? 1 : undefined),
    unit: (value) => units.find(({ matches }) => matches(value))?.unit,
    aliases: (name) => (aliases.size === 0 ? [] : (aliases.get(keyOf(name)) ?? [])),
  };
}

/** A pattern is an address, or a field's name at any depth: `icon` matches `Ghoul.art.icon`. */
function fieldMatcher(patterns: readonly string[] = []): (value: Located) => boolean {
  if (patterns.length === 0) return () => false;
  const matchesAddress = addressMatcher(patterns);
  const fields = patterns.map((pattern) =>
    pattern.replace(/[^\w* ]/g, (mark) => (/[\\^$.+?()[\]{}|]/.test(mark) ? `\\${mark}` : mark)),
  );
  const field = new RegExp(`(?:^|[."])(?:${fields.join('|').replace(/\*+/g, '[^.]*')})(?:$|[.["])`, 'i');
  return (value) => field.test(value.field) || matchesAddress(value.address);
}
