import { remembered } from '../../shared/remembered.ts';
import type { Cell } from '../../tables/find.ts';
import type { Settings, Tolerances } from '../settings.ts';
import type { Claim } from '../text/claims.ts';
import { type Agreement, agreementOf } from './amounts.ts';
import { type Catalog, type Thing, addTo } from './catalog.ts';
import {
  type Field,
  type FieldFit,
  fieldFit,
  fieldKeys,
  fieldOf,
  initialsOf,
  isQualifier,
  lookupKeys,
} from './field.ts';
import type { Move, Subject } from './subject.ts';
import { type Who, isCalledByTitle, isEntityWord, namedBy, whoIs } from './who.ts';

/** A claim held against one change. */
export interface Link {
  claim: Claim;
  subject: Subject;
  who: Who;
  fit: FieldFit;
  /** For a claim with a figure: how it stands to each of the change's numbers. */
  agreements: { move: Move; agreement: Agreement }[];
}

/** A value of a named entity, changed or not, that the claim's words describe. */
export interface Described {
  thing: Thing;
  cell: Cell;
  fit: FieldFit;
}

/** A claim with all that it may be about. */
export interface Reading {
  claim: Claim;
  links: Link[];
  named: Thing[];
  /** It has words beyond the entity's name. */
  hasField: boolean;
  /** The named entities' values that fit its words, best first. */
  described(): Described[];
  /** The entities that any claim calls by the name that players see, and those that they refer to. */
  spokenOf: ReadonlySet<Thing>;
  /** How many changes an entity has. */
  changesOf(thing: Thing): number;
  /** There was no budget left to hold it against every change that it may cover. */
  cutShort: boolean;
}

/** A list of changes up to this long is always searched. */
const shortList = 48;

/**
 * Finds the changes that each claim may be about through indexes of names, fields and numbers, so that the work grows
 * with the notes plus the changes, and not with their product. Long lists draw on one budget.
 */
export function linker(
  subjects: readonly Subject[],
  catalog: Catalog,
  settings: Settings,
  tolerances: Tolerances,
): (claim: Claim) => Reading {
  const byThing = new Map<Thing, Subject[]>();
  const byKey = new Map<string, Subject[]>();
  const keysOfField = remembered(fieldKeys);
  const keysOfThing = remembered((thing: Thing) => thing.names.flatMap((name) => [...name, initialsOf(name)]));
  for (const subject of subjects) {
    for (const thing of [subject.thing, ...subject.heirs]) addTo(byThing, thing, subject);
    const { thing, parts, groups, field, valueWords, moves } = subject;
    for (const keys of [keysOfThing(thing), parts.flat(), groups, keysOfField(field), valueWords]) {
      for (const key of keys) addTo(byKey, key, subject);
    }
    for (const { before = 0, after = 0 } of moves.slice(0, 40)) addTo(byKey, pairKey(before, after), subject);
  }
  const spokenOf = new Set<Thing>();
  let budget = 20_000 + 3 * subjects.length;

  const linkTo = (claim: Claim, subject: Subject): Link => {
    const isFlat = subject.change.field === '';
    const fit = fieldFit(claim.words, subject.field, (word) => !isFlat && isEntityWord(word, subject));
    const { figure } = claim;
    const comparison = { claim, subject, fit, tolerances };
    const agreements = figure
      ? subject.moves.slice(0, 40).map((move) => ({ move, agreement: agreementOf(figure, move, comparison) }))
      : [];
    return { claim, subject, who: whoIs(claim, subject, catalog), fit, agreements };
  };

  const plainField = remembered((name: string) => fieldOf(name, [], (each) => settings.aliases(each)));
  const fieldsOf = remembered((thing: Thing) => {
    const cells = new Map<string, { cell: Cell; field: Field }[]>();
    for (const cell of catalog.cellsOf(thing)) {
      const entry = { cell, field: plainField(cell.field || cell.entity) };
      for (const key of keysOfField(entry.field)) addTo(cells, key, entry);
    }
    return cells;
  });
  const describe = (claim: Claim, thing: Thing, keys: readonly string[]): Described[] => {
    const entries = new Set(keys.flatMap((key) => fieldsOf(thing).get(key)?.slice(0, shortList) ?? []));
    const owner = { thing, parts: [], holder: [], groups: new Set<string>() };
    return [...entries].map(({ cell, field }) => ({
      thing,
      cell,
      fit: fieldFit(claim.words, field, (word) => cell.field !== '' && isEntityWord(word, owner)),
    }));
  };

  const describedBy = (claim: Claim, named: readonly Thing[], keys: readonly string[]): Described[] => {
    const found = (named.length > 0 ? named.slice(0, 8) : catalog.sections())
      .flatMap((thing) => describe(claim, thing, keys))
      .filter(({ fit }) => fit.hits >= 0.5)
      .sort((one, other) => other.fit.score - one.fit.score);
    if (named.length > 0) return found;
    // With no entity named, the words must single out one value: "Starting gold".
    const [best, next] = found;
    return best?.fit.whole && best.fit.leftover === 0 && best.fit.score > (next?.fit.score ?? 0) + 0.3 ? [best] : [];
  };

  return (claim) => {
    const named = namedBy(claim, catalog);
    const saysChange = Boolean(claim.figure ?? claim.direction ?? claim.manner ?? claim.event);
    for (const thing of saysChange && !claim.aside ? named.slice(0, shortList) : []) {
      if (isCalledByTitle(claim, thing)) for (const each of [thing, ...catalog.usedBy(thing)]) spokenOf.add(each);
    }
    const { figure } = claim;
    const ownKeys = claim.words.flatMap(lookupKeys);
    const scopeKeys = claim.scopes.slice(1, 4).flatMap((scope) => scope.words.slice(0, 12).map((word) => word.stem));
    const pairKeys = figure?.kind === 'pair' ? [pairKey(figure.from.value, figure.to.value)] : [];
    const things = named.slice(0, shortList).flatMap((thing) => [thing, ...catalog.usedBy(thing)]);
    const lists = [
      ...things.map((thing) => byThing.get(thing)),
      ...[...pairKeys, ...ownKeys, ...scopeKeys].map((key) => byKey.get(key)),
      // A nickname shares no word with the tables.
      (named.length === 0 || mayMeanOthers(claim)) && subjects.length <= shortList ? subjects : undefined,
    ];
    const distinct = [...new Set(lists)].filter((list) => list !== undefined);

    const links = new Map<Subject, Link>();
    const search = (list: readonly Subject[]): void => {
      for (const subject of list) if (!links.has(subject)) links.set(subject, linkTo(claim, subject));
    };
    const isFound = (): boolean =>
      [...links.values()].some(
        ({ who, fit, agreements, subject }) =>
          who.is === 'named' &&
          !subject.inText &&
          fit.leftover === 0 &&
          (figure ? agreements.some(({ agreement }) => agreement === 'exact') : fit.whole),
      );
    const [short, long] = [
      distinct.filter((list) => list.length <= shortList),
      distinct.filter((list) => list.length > shortList),
    ];
    // The usual note names its entity and gives both numbers. Only namesakes can then share it.
    for (const thing of named.slice(0, shortList))
      if (short.includes(byThing.get(thing) ?? [])) search(byThing.get(thing) ?? []);
    const isSettled = !claim.blanket && !mayMeanOthers(claim) && named.length > 0 && isFound();
    for (const list of short)
      if (links.size < 8 * shortList) search(isSettled ? list.filter((subject) => sharesName(subject, named)) : list);

    let cutShort = false;
    const hasAnswer = [...links.values()].some(({ who, fit }) =>
      who.is !== 'other' && who.is !== 'unknown'
        ? fit.hits >= 0.5 && who.score > 0.7
        : fit.whole && fit.leftover === 0 && fit.hits > 1.5,
    );
    const isAboutFew =
      named.length > 0 &&
      named.length <= shortList &&
      named.every((thing) => (byThing.get(thing)?.length ?? 0) <= shortList);

    if (saysChange && !claim.aside && (claim.blanket || !(hasAnswer || isAboutFew))) {
      for (const list of long.sort((one, other) => one.length - other.length).slice(0, claim.blanket ? 3 : 2)) {
        cutShort ||= budget < list.length;
        if (cutShort) break;
        budget -= list.length;
        search(list);
        if (list.some((subject) => (links.get(subject)?.fit.hits ?? 0) >= 0.85)) break;
      }
    }

    let described: Described[] | undefined;
    return {
      claim,
      links: [...links.values()],
      named,
      hasField: claim.words.some((word) => !word.mention && !word.optional && !isQualifier(word)),
      described: () => (described ??= describedBy(claim, named, ownKeys)),
      spokenOf,
      changesOf: (thing) => byThing.get(thing)?.length ?? 0,
      cutShort,
    };
  };
}

/** A listed item that is no known name, or a plural, may stand for entities that the claim does not name. */
export function mayMeanOthers(claim: Claim): boolean {
  return isListedNickname(claim) || (!claim.figure && claim.words.some((word) => word.plural));
}

export function isListedNickname({ listed, scopes: [own] }: Claim): boolean {
  return listed && own?.mentions.length === 0 && own.words.some((word) => !word.stat && !word.optional);
}

function sharesName({ thing }: Subject, named: readonly Thing[]): boolean {
  return named.some((other) => thing.id.startsWith(other.id));
}

/** The same for a pair in any unit that is a power of ten away. */
function pairKey(before: number, after: number): string {
  return [before, after].map((value) => Math.abs(value).toExponential(5).slice(0, 7)).join('>');
}
