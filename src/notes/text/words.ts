import pluralize from 'pluralize';

// Scripts with no spaces go a character at a time, so that a name is found inside a sentence.
const piece =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{Lo}\p{Lm}])+|\d+/gu;

/** The words of a name or phrase, whether it is spaced, camelCase or snake_case. Case is kept. */
export function piecesOf(text: string): string[] {
  const bare = /^[\w ]*$/.test(text)
    ? text
    : text
        .normalize('NFKD')
        .replace(/\p{M}|['’]s\b|['’]/gu, '')
        .replace(/(?<=\b\p{Lu})\.(?=\p{Lu}\b)/gu, '');
  return bare.match(piece) ?? [];
}

const singulars = new Map<string, string>();
const maxRemembered = 50_000;

/** One spelling for a word's case and number. */
export function stemOf(word: string): string {
  const lower = word.toLowerCase();
  if (lower.length < 3 || lower.length > 30 || !/(?:s|men|i|ae)$/.test(lower) || lower === 'dps') return lower;
  let singular = singulars.get(lower);
  if (singular === undefined) {
    if (singulars.size >= maxRemembered) singulars.clear();
    singulars.set(lower, (singular = pluralize.singular(lower)));
  }
  return singular;
}

export function stemsOf(text: string): string[] {
  return piecesOf(text).map(stemOf);
}

/** The same for every spelling of a name: "SAM Sites", "samsite" and "sam_site". */
export function keyOf(text: string): string {
  return stemsOf(text).join('');
}
