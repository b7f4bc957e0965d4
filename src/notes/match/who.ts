import type { Claim } from '../text/claims.ts';
import type { Mention, Passage, Word } from '../text/passage.ts';
import type { Catalog, Thing } from './catalog.ts';
import { initialsOf, isQualifier, isSameWord } from './field.ts';
import type { Subject } from './subject.ts';

/** How a claim's subject stands to a change's entity. */
export interface Who {
  /**
   * `named`: the claim names it, or an heir or variant of it. `used`: it names an entity that refers to it.
   * `akin`: it says part of its name, its initials or its class. `unknown`: it names no entity of the tables.
   * `other`: it names another.
   */
  is: 'named' | 'used' | 'akin' | 'unknown' | 'other';
  /** Orders entities of one kind: nearer scopes and fuller names come first. */
  score: number;
}

/** The entities that a claim is about: those in the nearest scope that names any. */
export function namedBy(claim: Claim, catalog: Catalog): Thing[] {
  const scope =
    claim.scopes.find((each) => subjectMentions(each).length > 0) ??
    claim.scopes.find((each) => each.mentions.length > 0);
  return scope ? scope.mentions.flatMap((mention) => catalog.named(mention.key).slice(0, 200)) : [];
}

/** A name that is also a stat, such as an ability called "Shield", may be meant as the field. */
function subjectMentions(scope: Passage): Mention[] {
  return scope.mentions.filter((mention) => scope.words.some((word) => word.mention === mention && !word.stat));
}

function hasName(thing: Thing, mention: Mention): boolean {
  return thing.names.some((name) => name.join('') === mention.key);
}

/** Whether the claim uses a name that players see, and not only an inner id. */
export function isCalledByTitle(claim: Claim, thing: Thing): boolean {
  const titles = (thing.names.length > 1 ? thing.names.slice(1) : thing.names).map((name) => name.join(''));
  return claim.scopes.some(({ mentions }) => mentions.some(({ key }) => titles.includes(key)));
}

/** `rifle_xl` is a variant of `rifle`, where those are inner ids and the note goes by a display name. */
function isVariant(thing: Thing, of: Thing, mention: Mention): boolean {
  const [id = [], baseId = []] = [thing.names[0], of.names[0]];
  return baseId.join('') !== mention.key && id.length > baseId.length && baseId.every((stem, at) => id[at] === stem);
}

export function whoIs(claim: Claim, subject: Subject, catalog: Catalog): Who {
  const { thing } = subject;
  const isSaid = (name: readonly string[]): boolean => claim.scopes.some((scope) => shareOf(name, scope, true) === 1);
  if (subject.parts.length > 0 && !subject.parts.some(isSaid) && subject.otherParts.some(isSaid))
    return { is: 'other', score: 0 };
  let best: Who = { is: 'unknown', score: 0 };
  let support = 0;
  let shadowed = false;
  claim.scopes.forEach((scope, depth) => {
    const found = relationIn(scope, subject, catalog, claim.blanket);
    // A nearer name takes the claim, but a farther one may still own the value: a hero above its ability.
    if (found && shadowed)
      Object.assign(found, { is: 'akin', score: found.is === 'named' ? 0.5 : found.is === 'used' ? 0.45 : 0 });
    // A name in the midst of a long heading is a weak hint.
    if (found?.is === 'akin' && depth > 0 && scope.words.length > 8) found.score = Math.min(found.score, 0.55);
    if (found && found.score > 0) {
      support += 0.02;
      if (found.score - depth * 0.01 > best.score) best = { is: found.is, score: found.score - depth * 0.01 };
    }
    const names = subjectMentions(scope);
    shadowed ||= names.length > 0 && !names.some((mention) => hasName(thing, mention));
  });
  // A clause with a name of its own, even an unknown one, need not be about the entity of its heading.
  const [own] = claim.scopes;
  const hasOwnName =
    own?.mentions.length === 0 && own.words.some((word) => word.strange && !word.stat && !isFieldWord(word, subject));
  if (best.is === 'unknown') return shadowed && !hasOwnName ? { is: 'other', score: 0 } : best;
  // Where each entity has a file of its own, all have an element of one name, and the file tells them apart.
  if (
    best.is === 'named' &&
    own &&
    isHolderSaid(own.words, subject.holder) &&
    thing.names.every((name) => name.join('') !== subject.holder.join(''))
  )
    support += 0.15;
  return { is: best.is, score: best.score + support };
}

function isFieldWord(word: Word, { field }: Subject): boolean {
  return isQualifier(word) || [...field.names.flat(), ...field.path].some(({ stem }) => isSameWord(word.stem, stem));
}

function relationIn(scope: Passage, subject: Subject, catalog: Catalog, blanket: boolean): Who | undefined {
  const { thing, heirs } = subject;
  let used = false;
  for (const mention of scope.mentions) {
    if (hasName(thing, mention)) return { is: 'named', score: 1 };
    const things = catalog.named(mention.key).slice(0, 20);
    if (things.some((other) => heirs.includes(other) || isVariant(thing, other, mention)))
      return { is: 'named', score: 0.97 };
    used ||= things.some((other) => catalog.usedBy(other).has(thing));
  }
  const share = [...thing.names, ...subject.parts].reduce(
    (most, name) => Math.max(most, shareOf(name, scope, blanket)),
    0,
  );
  if (used) return { is: 'used', score: 0.7 + share / 10 };
  if (share > 0) return { is: 'akin', score: 0.4 + share * 0.4 };
  if (isHolderSaid(scope.words, subject.holder)) return { is: 'akin', score: 0.6 };
  // The entity is a key on the way to the value, as in `damage.undead`.
  const isOnPath = (stem: string): boolean =>
    subject.field.path.some((term) => isNameWord(term.stem, stem) && !term.stat);
  const isPathName = (word: Word): boolean => word.strange && !word.stat && word.stem.length > 3 && isOnPath(word.stem);
  if (scope.words.some(isPathName) || scope.mentions.some(({ stems }) => stems.every(isOnPath)))
    return { is: 'akin', score: 0.5 };
  const isClass = (word: Word): boolean =>
    !word.stat && (!word.mention || blanket) && !isQualifier(word) && subject.groups.has(word.stem);
  return scope.words.some(isClass) ? { is: 'akin', score: 0.4 } : undefined;
}

function isHolderSaid(words: readonly Word[], holder: readonly string[]): boolean {
  const said = words.filter(({ stem }) => holder.includes(stem));
  return said.some((word) => !word.stat) && holder.every((stem) => said.some((word) => word.stem === stem));
}

/** How much of a name the words say. Part of another entity's name counts only if it leads, as in "Pyradon Gun". */
function shareOf(name: readonly string[], scope: Passage, blanket: boolean): number {
  let [said, telling] = [0, false];
  for (const stem of name) {
    const word = scope.words.find((each) => isNameWord(each.stem, stem));
    const { mention } = word ?? {};
    if (
      !word ||
      (mention && !blanket && mention.stems[0] !== name[0] && !mention.stems.every((each) => name.includes(each)))
    )
      continue;
    said++;
    telling ||= (!word.stat || stem.length > word.stem.length + 3) && stem.length > 1 && !isQualifier(word);
  }
  if (telling) return said / name.length;
  return scope.words.some((word) => isInitials(word, name)) ? 0.9 : 0;
}

function isNameWord(word: string, stem: string): boolean {
  return (
    word === stem ||
    (Math.min(word.length, stem.length) >= 4 &&
      (isSameWord(word, stem) || (stem.length > word.length + 3 && stem.endsWith(word))))
  );
}

function isInitials(word: Word, name: readonly string[]): boolean {
  return word.capitals && !word.stat && name.length > 1 && initialsOf(name) === word.stem;
}

/** Whether a word is spent on naming the change's entity. */
export function isEntityWord(word: Word, subject: Pick<Subject, 'thing' | 'parts' | 'groups' | 'holder'>): boolean {
  if (subject.holder.length > 1 && subject.holder.includes(word.stem)) return true;
  if (word.mention) return hasName(subject.thing, word.mention);
  const isIn = (name: readonly string[]): boolean =>
    name.some((stem) => isNameWord(word.stem, stem)) || isInitials(word, name);
  return subject.thing.names.some(isIn) || subject.parts.some(isIn) || (!word.stat && subject.groups.has(word.stem));
}

/** One's id starts with the other's. */
export function isKin(one: Thing, other: Thing): boolean {
  const [first = [], second = []] = [one.names[0], other.names[0]];
  return first.length !== second.length && first.every((stem, at) => at >= second.length || second[at] === stem);
}
