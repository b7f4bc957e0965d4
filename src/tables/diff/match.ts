import { diffArrays } from 'diff';
import { displayNames } from '../entity.ts';
import { Grid, GridRow } from '../grid/grid.ts';
import { type Identity, identityOf, keyedBy } from '../identity.ts';
import { isMapping, isSpreadMapping, soleKey, valueOf } from '../nodes.ts';
import { wordsAround } from '../text-numbers.ts';
import type { List, Mapping, Node, Table } from '../tree.ts';
import { readValue } from '../value.ts';
import { fingerprint, isRename, type Likeness } from './likeness.ts';
import { Pairing } from './pairing.ts';

const halfAlike = ({ same, different }: Likeness): boolean => same > 0 && same >= different;

/** The two sides may suggest different keys, when an edit makes a column unique or repeats a value in it. */
function sharedKey(before: List, after: List, old: Identity, fresh: Identity): [Identity, Identity] {
  if (old.fields.join() === fresh.fields.join()) return [old, fresh];
  const options: [Identity, Identity][] = [];
  if (old.fields.length > 0) options.push([old, keyedBy(after, old.fields, old.declared)]);
  if (fresh.fields.length > 0) options.push([keyedBy(before, fresh.fields, fresh.declared), fresh]);
  const matches = ([a, b]: [Identity, Identity]): number =>
    [...new Set(b.keys)].filter((key) => a.places.get(key) !== undefined).length;
  return options.reduce((best, next) => (matches(next) > matches(best) ? next : best));
}

function byKey(pairing: Pairing, old: Identity, fresh: Identity): Pairing {
  fresh.keys.forEach((key, at) => {
    const was = old.places.get(key) ?? -1;
    if (was >= 0 && (fresh.repeats === 0 || fresh.places.get(key) === at)) pairing.pair(was, at);
  });
  const keyOf = (_: Node, at: number, side: string): string | undefined => (side === 'before' ? old : fresh).keys[at];
  const sameKey = (was: number, at: number): boolean => old.keys[was] === fresh.keys[at];
  pairing.byContent();
  if (old.repeats + fresh.repeats > 0 || old.keys.includes(undefined)) {
    pairing.byLikeness(fresh.fields, (like, was, at) => sameKey(was, at) && halfAlike(like)).byLabel(keyOf);
  }
  const sameName = (was: number, at: number): boolean => {
    const [name] = displayNames(pairing.before[was] as Node);
    return name !== undefined && name === displayNames(pairing.after[at] as Node)[0];
  };
  pairing.byLikeness(fresh.fields, (like, was, at) => isRename(like) || (halfAlike(like) && sameName(was, at)));
  // A key that merely happens to be unique is a value like any other, and may be what changed.
  const inPlace = !fresh.declared && pairing.before.length === pairing.after.length;
  return inPlace ? pairing.byLikeness([], (like, was, at) => was === at && like.same > 0) : pairing;
}

/** Pairs the items of a list in which position has meaning, such as costs by level. */
function inOrder(pairing: Pairing): Pairing {
  if (pairing.before.length === pairing.after.length && !pairing.after.some(isMapping)) return pairing.byPosition();
  const [old, fresh] = [pairing.before.map(fingerprint), pairing.after.map(fingerprint)];
  const parts = diffArrays(old, fresh, { maxEditLength: 2000 });
  const edits = parts?.reduce((sum, part) => sum + (part.added || part.removed ? part.count : 0), 0) ?? 0;
  if (!parts || (old.length === fresh.length && old.filter((print, at) => print !== fresh[at]).length <= edits)) {
    return pairing.byPosition();
  }
  // Between two runs of equal items lies a gap, whose old and new items are edits of each other.
  const gaps = { before: [] as number[], after: [] as number[] };
  let gap = 0;
  for (const { added, removed, count } of parts) {
    for (let n = 0; n < count; n++) {
      if (!added && !removed) pairing.pair(gaps.before.length, gaps.after.length);
      if (!added) gaps.before.push(gap);
      if (!removed) gaps.after.push(gap);
    }
    if (!added && !removed) gap++;
  }
  pairing.byLikeness([], (like, was, at) => gaps.before[was] === gaps.after[at] && halfAlike(like));
  return pairing.byLabel((_, at, side) => String(gaps[side][at]));
}

/** Distinct words, such as tags or rules, are a set. Figures and repeated words are a sequence. */
function isWordSet({ items }: List): boolean {
  const words = items.map(valueOf).filter((value) => typeof value === 'string' && typeof readValue(value) === 'string');
  return new Set(words).size === items.length && !words.some((word) => /^\W*\d/.test(String(word)));
}

function asSet(pairing: Pairing): Pairing {
  pairing.byContent().byLabel((node) => wordsAround(String(valueOf(node))));
  return pairing.byPosition();
}

export function matchItems(before: List, after: List, oldTable: Table, newTable: Table): Pairing {
  const pairing = new Pairing(before.items, after.items);
  const [old, fresh] = [identityOf(before, oldTable.options), identityOf(after, newTable.options)];
  if (old.fields.length + fresh.fields.length > 0) return byKey(pairing, ...sharedKey(before, after, old, fresh));
  if (after instanceof Grid) {
    pairing.byLabel((row) => (row instanceof GridRow ? row.text : undefined)).byContent();
    return pairing.byLikeness([], halfAlike).byPosition();
  }
  if (isSpreadMapping(before) && isSpreadMapping(after)) return pairing.byLabel(soleKey);
  return isWordSet(before) && isWordSet(after) ? asSet(pairing) : inOrder(pairing);
}

export function matchEntries(before: Mapping['entries'], after: Mapping['entries']): Pairing {
  const [olds = [], news = []] = [before, after].map((entries) => entries.map(({ node }) => node));
  const pairing = new Pairing(olds, news);
  const keyOf = (at: number, side: string): string => (side === 'before' ? before : after)[at]?.key.normalize() ?? '';
  const repeats = [before, after].some((entries) => new Set(entries.map(({ key }) => key)).size < entries.length);
  if (repeats) {
    pairing.byLabel((node, at, side) => `${keyOf(at, side)}:${fingerprint(node)}`);
    pairing.byLikeness([], (like, was, at) => keyOf(was, 'before') === keyOf(at, 'after') && halfAlike(like));
  }
  return pairing.byLabel((_, at, side) => keyOf(at, side));
}
