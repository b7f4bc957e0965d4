import type { Config } from '../config/schema.ts';
import type { CandidateConfig } from '../config/sections/tune.ts';
import { listValues } from '../tables/find.ts';
import { rowsOf } from '../tables/rows.ts';
import type { Table } from '../tables/tree.ts';

function loreOf({ redesign, arena }: Config, tables: readonly Table[], entry: string): string[] {
  const { lore = 'lore' } = redesign ?? {};
  const roster = arena?.roster;
  const texts = (values: unknown[]): string[] => values.flat().filter((value) => typeof value === 'string');
  if (lore.includes('{entry}')) {
    // The quoted form fits wherever the name stands, whatever it holds.
    const quoted = `[${JSON.stringify(entry)}]`;
    const address = lore.replace(/\{entry\}(?=[^:]*:)/g, () => entry).replace(/\.?\{entry\}/g, () => quoted);
    return texts(listValues(tables, address).map(({ value }) => value));
  }
  if (!roster || Array.isArray(roster)) return [];
  return texts([rowsOf(tables, roster.table).find(({ key }) => key === entry)?.fields[lore]]);
}

const wordsOf = (text: string): string => text.normalize('NFC').replace(/\s+/g, ' ').trim();

/** Whole words only. Scripts that are written without spaces have no boundaries to test. */
function quotes(lore: string, quote: string): boolean {
  const letter = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}\\p{N}]';
  const boundary = `(?:(?<!${letter})|(?!${letter}))`;
  const literal = wordsOf(quote).replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
  return /\p{L}/u.test(quote) && new RegExp(boundary + literal + boundary, 'u').test(wordsOf(lore));
}

/** Why the lore does not back a candidate, if it does not. Only line breaks and spacing may differ. */
export function loreObjection(
  config: Config,
  tables: readonly Table[],
  { entry, quote }: CandidateConfig,
): string | undefined {
  const lore = loreOf(config, tables, entry).filter(Boolean);
  if (lore.length === 0) return `${entry} has no lore at "${config.redesign?.lore ?? 'lore'}".`;
  if (lore.some((text) => quotes(text, quote))) return undefined;
  return `The quote is not in the lore of ${entry} word for word. The lore is: ${wordsOf(lore.join(' '))}`;
}
