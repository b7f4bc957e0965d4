import { distance } from 'fastest-levenshtein';
import type { Word } from '../text/passage.ts';
import { type Stat, type Term, splitCompound, termsOf } from '../text/stats.ts';
import { fillers } from '../text/vocabulary.ts';
import { stemsOf } from '../text/words.ts';

/** The words that a field goes by. */
export interface Field {
  /** Its own name, then any alias or label for it. */
  names: Term[][];
  /** The words on the way to it: "weapon" in `weapon.range`. */
  path: Term[];
  /** The stat that its name ends in. */
  stat?: Stat;
  pace?: Stat['pace'];
}

/** Segments that say nothing, so that the one before them is the field's name. */
const hollow = /^(?:\d*|values?|val|amount|base|default|current|li|item|#text|_)$/i;
/** Stats that only qualify another: "max", "starting". */
const qualifiers = new Set(['most', 'least', 'start', 'count', 'scale', 'shot']);

export function segmentsOf(field: string): string[] {
  return field.split(/[.[\]"]+/).filter(Boolean);
}

export function termsIn(text: string): Term[] {
  const stems = stemsOf(text).filter((stem) => !fillers.has(stem));
  return termsOf(stems.slice(0, 12).flatMap(splitCompound));
}

export function fieldOf(field: string, labels: readonly string[], aliases: (name: string) => string[]): Field {
  const segments = segmentsOf(field).slice(-8);
  const last = segments.findLastIndex((segment) => !hollow.test(segment));
  const name = segments[last] ?? segments[0] ?? '';
  const others = new Set([...labels, ...aliases(name), ...aliases(field)]);
  const own = termsIn(name);
  // A bare `Modifier` goes by what it modifies, too.
  if (last > 0 && own.length === 1 && own[0]?.stat?.name === 'multiplier')
    others.add(segments[last - 1]?.replace(/@.*/, '') ?? '');
  // In `cost.wood` the last key only says which cost.
  const above = own.some((term) => term.stat) ? [] : segments.slice(Math.max(0, last - 2), Math.max(0, last));
  const heading = above.findLast((segment) => isStatName(termsIn(segment)));
  if (heading) others.add(`${name} ${heading}`);
  return {
    names: [own, ...[...others].map(termsIn)],
    path: segments.flatMap((segment, at) => (at === last ? [] : termsIn(segment))),
    stat: own.findLast((term) => term.stat && !isQualifier(term))?.stat,
    pace: own.findLast((term) => term.stat?.pace)?.stat?.pace,
  };
}

export function isStatName(terms: readonly Term[]): boolean {
  const last = terms.at(-1);
  return last?.stat !== undefined && !isQualifier(last);
}

export function isQualifier(term: Term): boolean {
  return (
    /^(?:base|bonus|value|amount|percent|pct|size|point|\d+)$/.test(term.stat ? '' : term.stem) ||
    qualifiers.has(term.stat?.families[0] ?? '')
  );
}

/** Whether two spellings are one word: a typo, an abbreviation or another ending. */
export function isSameWord(one: string, other: string): boolean {
  if (one === other) return true;
  const [short, long] = one.length <= other.length ? [one, other] : [other, one];
  if (short.length < 3 || /\d/.test(short)) return false;
  if (long.startsWith(short)) return true;
  if (short.length < 6) return false;
  return (
    long.startsWith(short.replace(/(?:ing|ed|e|y)$/, '')) ||
    (short.length >= 8 && long.startsWith(short.slice(0, -2))) ||
    (long.length - short.length < 2 && distance(one, other) < 2)
  );
}

function likeness(word: Term, term: Term): number {
  if (word.stat && term.stat) {
    if (word.stat === term.stat) return word.stem === term.stem ? 1 : 0.9;
    if (word.stat.families.some((family) => term.stat?.families.includes(family))) return 0.5;
    return word.stem === term.stem ? 0.4 : 0;
  }
  if (word.stem === term.stem) return 1;
  if (isSameWord(word.stem, term.stem)) return 0.85;
  if (term.stat && term.stem.length >= 4 && word.stem.length > term.stem.length + 2 && word.stem.endsWith(term.stem))
    return 0.6;
  // A long key with no breaks in it: "abilitycooldown".
  return word.stem.length >= 5 && term.stem.length >= 10 && term.stem.includes(word.stem) ? 0.6 : 0;
}

/** How well a claim's words describe a field. */
export interface FieldFit {
  /** About 1 for each word in the field's name, and half that for a word on its path or a kindred stat. */
  hits: number;
  /** `hits`, and up to a half more for the share of the field's name that is said. */
  score: number;
  /** The claim says the field's own name, or a synonym of it. */
  direct: boolean;
  /** It says all of that name. */
  whole: boolean;
  /** Words that match neither the field nor the entity, and how many of those are stats. */
  leftover: number;
  strayStats: number;
  /** One of them is a stat, and the field is known as another. */
  otherStat: boolean;
  /** How many of them are capitalised, as part of a name would be. */
  strangers: number;
  /** The claim speaks of a speed where the table holds a time, or the other way round. */
  inverse: boolean;
}

export function fieldFit(words: readonly Word[], field: Field, isEntityWord: (word: Word) => boolean): FieldFit {
  const pace = words.findLast((word) => word.stat?.pace && !word.mention)?.stat?.pace;
  const inverse =
    (pace !== undefined && field.pace !== undefined && pace !== field.pace) ||
    words.some(({ stat }) => stat?.opposite !== undefined && stat.opposite === field.stat?.name);
  const fit = {
    hits: 0,
    score: 0,
    direct: false,
    whole: false,
    leftover: 0,
    strayStats: 0,
    otherStat: false,
    strangers: 0,
    inverse,
  };
  const said = new Map<Term, number>();
  const counted = new Set<Stat | string>();
  for (const word of words) {
    const ofEntity = isEntityWord(word);
    if (ofEntity && word.mention && !word.stat) continue;
    let best = 0;
    for (const name of field.names) {
      const initials = word.capitals && name.length > 1 && initialsOf(name.map((term) => term.stem)) === word.stem;
      for (const term of name) {
        const like = initials ? 0.9 : likeness(word, term);
        if (like > (said.get(term) ?? 0)) said.set(term, like);
        best = Math.max(best, like);
      }
    }
    if (best >= 0.85 && !isQualifier(word)) fit.direct = true;
    if (best < 0.5)
      for (const term of field.path)
        best = Math.max(best, word.stat && word.stat === term.stat ? 0.5 : likeness(word, term) / 2);
    if (best < 0.3 && inverse && word.stat?.pace) best = 0.3;
    if (counted.has(word.stat ?? word.stem)) continue;
    counted.add(word.stat ?? word.stem);
    fit.hits += isQualifier(word) && field.names[0]?.some((term) => !isQualifier(term)) ? best * 0.4 : best;
    if (best > 0 || ofEntity || word.mention || word.optional || isQualifier(word)) continue;
    fit.leftover++;
    if (word.stat) fit.strayStats++;
    if (word.strange) fit.strangers++;
  }
  fit.otherStat = fit.strayStats > 0 && field.stat !== undefined;
  // The claim names a place on the way to the field, but another stat.
  if (
    said.size === 0 &&
    fit.otherStat &&
    !words.some(({ stat }) => stat && field.path.some((term) => term.stat === stat))
  )
    fit.hits = Math.min(fit.hits, 0.3);
  const shares = field.names.map((name) => {
    const weight = (term: Term): number => (isQualifier(term) ? 0.2 : 1);
    const total = name.reduce((sum, term) => sum + weight(term), 0);
    return total === 0 ? 0 : name.reduce((sum, term) => sum + weight(term) * (said.get(term) ?? 0), 0) / total;
  });
  const share = Math.max(...shares);
  fit.score = fit.hits + share / 2;
  fit.whole = share >= 0.7;
  fit.direct ||= share >= 0.85;
  return fit;
}

export function initialsOf(stems: readonly string[]): string {
  return stems.map((stem) => stem[0]).join('');
}

/** The keys under which a word finds the fields that it may describe. */
export function lookupKeys(term: Term): string[] {
  const families = term.stat?.families.map((family) => `~${family}`) ?? [];
  return [term.stem, ...(term.stem.length > 5 ? [term.stem.slice(0, 5)] : []), ...families];
}

export function fieldKeys(field: Field): Set<string> {
  return new Set([...field.names.flat(), ...field.path].flatMap(lookupKeys));
}
