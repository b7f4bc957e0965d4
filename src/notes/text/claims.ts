import { type Clause, hasPredicate, sentencesOf } from './clauses.ts';
import type { Figure } from './figures.ts';
import type { Statement } from './outline.ts';
import type { NameAt, Passage, Word } from './passage.ts';
import { undone } from './reverts.ts';
import { tokensOf } from './tokens.ts';

/** One thing that the notes say: a subject, and what happened to it. */
export interface Claim extends Pick<
  Clause,
  'line' | 'direction' | 'doubtful' | 'intent' | 'manner' | 'event' | 'blanket' | 'indefinite' | 'aside' | 'wish'
> {
  statement: Statement;
  /** The clause's words, with those that it shares with its neighbours. */
  words: Word[];
  /** Where the entity may be named, nearest first: the clause, the rest of its bullet, its parents and headings. */
  scopes: Passage[];
  figure?: Figure;
  /** It shares its verb or figure with another item of a list. */
  listed: boolean;
}

/** Reads the claims of the statements that `isRead`. The rest serve only as context. */
export function claimsOf(
  statements: readonly Statement[],
  nameAt: NameAt,
  isRead: (statement: Statement) => boolean,
): Claim[] {
  const parsed = new Map<Statement, Clause[][]>();
  const sentences = (statement: Statement): Clause[][] => {
    let found = parsed.get(statement);
    if (!found) {
      const tokens = statement.lines.flatMap(({ text, line }) => tokensOf(text, line));
      parsed.set(statement, (found = sentencesOf(tokens, nameAt)));
    }
    return found;
  };
  const headings = new Map<Statement, Heading>();
  const contextOf = (statement: Statement): Heading[] => {
    const { parent } = statement;
    if (!parent) return [];
    let heading = headings.get(parent);
    if (!heading) {
      const clauses = [parent, ...(parent.stacked ?? [])].flatMap((each) => sentences(each).flat().slice(0, 8));
      heading = headingOf(clauses, parent.stacked?.length ?? 0);
      // A reverted commit lends its subject to the lines under it, but not its verb.
      if (parent.isUndone)
        heading = { ...heading, direction: undefined, intent: undefined, event: undefined, lead: undefined };
      headings.set(parent, heading);
    }
    return [heading, ...contextOf(parent)];
  };
  // "Reduced cost by 10 for:" over a list of names is a claim about each of them, and about no others.
  const completed = new Set<Statement | undefined>();
  const found = statements.filter(isRead).flatMap((statement) => {
    const context = contextOf(statement);
    const lead = context[0]?.lead;
    const isList = (clause: Clause): boolean =>
      !hasPredicate(clause) && clause.mentions.length > 0 && fieldWords(clause).length === 0;
    if (lead && statement.parent?.isClaim && sentences(statement).flat().every(isList)) {
      completed.add(statement.parent);
      return sentences(statement)
        .flat()
        .flatMap((clause) => {
          const whole = {
            ...lead,
            line: clause.line,
            words: [...clause.words, ...lead.words],
            mentions: clause.mentions,
          };
          return claimsIn(statement, [whole], 0, [], context.slice(1));
        });
    }
    let earlier: Passage[] = [];
    return sentences(statement).flatMap((clauses) =>
      clauses.flatMap((clause, at) => {
        const claims = claimsIn(statement, clauses, at, earlier, context);
        // The opening words often name the subject of all that follows, until another entity is named.
        const [latest] = earlier;
        if (latest && continuesNames(clause, clauses[at - 1])) earlier = earlier.with(0, joined(latest, clause));
        else if (!clause.aside && (earlier.length === 0 || clause.mentions.length > 0))
          earlier = [clause, ...earlier.slice(-1)];
        return claims;
      }),
    );
  });
  return found
    .filter(({ statement }) => !completed.has(statement))
    .map((claim) => (claim.statement.isUndone ? undone(claim) : claim));
}

interface Heading extends Passage, Pick<Clause, 'direction' | 'intent' | 'event' | 'blanket'> {
  /** It gives a figure of its own, so its field is not the field of the lines under it. */
  isClaim: boolean;
  /** Its clause, if that has a figure and no entity. */
  lead?: Clause;
}

function headingOf(clauses: readonly Clause[], stacked: number): Heading {
  const only = clauses.length === 1 ? clauses[0] : undefined;
  const spoken = clauses.filter((clause) => !clause.aside);
  const words = spoken.flatMap((clause) => clause.words).slice(0, 60);
  // A name in the midst of a long sentence is a hint, and not the subject of every line below it.
  const isProse = fieldWords({ words, mentions: [] }).length > 5 * (1 + stacked);
  return {
    words: isProse ? words.map((word) => ({ ...word, mention: undefined })) : words,
    mentions: isProse ? [] : spoken.flatMap((clause) => clause.mentions).slice(0, 60),
    lead: only?.phrase && !only.phrase.figures[0]?.tentative && only.mentions.length === 0 ? only : undefined,
    direction: only?.direction,
    intent: only?.intent,
    event: only?.event,
    blanket: only?.blanket ?? false,
    isClaim: clauses.some((clause) => clause.phrase && !clause.phrase.figures[0]?.tentative),
  };
}

function continuesNames(clause: Clause, previous: Clause | undefined): boolean {
  return (
    Boolean(previous?.mentions.length) && clause.mentions.length > 0 && !hasPredicate(clause) && isBareName(clause)
  );
}

/** After "the Knight and the Mage", "their" means both. */
function joined(one: Passage, other: Passage): Passage {
  return {
    words: [...one.words, ...other.words].slice(-60),
    mentions: [...one.mentions, ...other.mentions].slice(-20),
  };
}

function fieldWords(passage: Passage): Word[] {
  return passage.words.filter((word) => !word.mention);
}

/** Capitalised words that are no stat: probably a name that the tables lack. */
function isStrangeName(word: Word | undefined): boolean {
  return word !== undefined && word.strange && !word.stat;
}

/** It only names something, as each but the last does in "Knight, Lancer and Mage damage". */
function isBareName(clause: Clause): boolean {
  return !clause.phrase && clause.words.length > 0 && fieldWords(clause).every(isStrangeName);
}

/** The words that a clause lends to the bare names listed with it, without its own name. */
function lentWords(passage: Passage): Word[] {
  const words = fieldWords(passage);
  const start = words.findIndex((word) => !isStrangeName(word));
  if (start < 0) return [];
  return words.slice(start).every((word) => word.optional) ? words : words.slice(start);
}

/** The clause whose verb or figure a bare list item shares: "Knight and Mage damage +10%". */
function leaderOf(clauses: readonly Clause[], at: number): Clause | undefined {
  const before = clauses.slice(0, at).findLast(hasPredicate);
  const after = clauses.slice(at + 1).find((clause) => hasPredicate(clause) && !(clause.aside && !clause.phrase));
  if (before?.verbFirst && (!after || after.verbFirst)) return before;
  return after && !after.verbFirst ? after : before;
}

function claimsIn(
  statement: Statement,
  clauses: readonly Clause[],
  at: number,
  earlier: readonly Passage[],
  context: readonly Heading[],
): Claim[] {
  const clause = clauses[at] as Clause;
  const leader = hasPredicate(clause) ? clause : (leaderOf(clauses, at) ?? clause);
  const [previous, later] = [clauses.slice(0, at).reverse(), clauses.slice(at + 1)];
  const verb = leader.direction || leader.manner || leader.event ? leader : previous.find((each) => each.verbFirst);

  // "Reduced Knight and Mage damage by 10%": a verb with no figure is completed by the clauses after it.
  const rest = later.slice(0, later.findIndex((each) => each.verbFirst || each.direction || each.aside) >>> 0);
  const shared = !leader.phrase && leader.verbFirst ? rest.find((each) => each.phrase)?.phrase : undefined;
  const sharesFigure = shared?.figures[0]?.kind === 'step' || fieldWords(clause).length === 0;
  const phrase = leader.phrase ?? (sharesFigure ? shared : undefined);

  const isListed = leader !== clause || (clause.verbFirst && !clause.phrase);
  // A clause with a verb of its own takes only a stat from those before it.
  const lenders = leader === clause ? previous.filter((each) => fieldWords(each).some((word) => word.stat)) : previous;
  const neighbours = isListed ? [...rest, leader, ...lenders] : clause.phrase ? previous : [];
  const donors = [...neighbours, ...context.filter((heading) => !heading.isClaim && namesStat(heading))];
  const borrowed =
    fieldWords(clause).length > 0 &&
    !(
      isListed &&
      isBareName(clause) &&
      neighbours.some((each) => each.mentions.length > 0 || isStrangeName(each.words[0]))
    )
      ? []
      : (donors.map(lentWords).find((words) => words.length > 0) ??
        (fieldWords(clause).length > 0 ? [] : donors.map(fieldWords).find((words) => words.length > 0)) ??
        []);
  // The next name in a list is a subject of its own, even where the tables lack it.
  const isNextName =
    previous[0] !== undefined &&
    isBareName(previous[0]) &&
    !previous[0].words.some((word) => word.stat) &&
    isStrangeName(clause.words[0]);
  // "Halved the damage and range of the Ghoul": the entity comes last.
  const last = clause.words.at(-1);
  const owner =
    !(last?.proper && !last.stat) &&
    clause.mentions.length === 0 &&
    earlier.every((each) => each.mentions.length === 0) &&
    isListed;
  const scopes: Passage[] = [
    clause,
    ...(owner ? rest.filter((each) => each.mentions.length > 0).slice(0, 1) : []),
    ...(isNextName || clause.words.some((word) => word.mention && !word.stat) ? [] : earlier),
    ...(isNextName && previous.some((each) => each.mentions.length > 0)
      ? context.filter((heading) => heading.mentions.length === 0)
      : context),
  ];

  const figure = phrase?.figures[0];
  const inherits = figure?.kind !== 'pair' && !leader.direction;
  const heading = inherits && !verb ? context[0] : undefined;
  const direction = leader.direction ?? (inherits ? (verb?.direction ?? heading?.direction) : undefined);
  const claim: Claim = {
    statement,
    line: leader.line,
    words: [...clause.words, ...borrowed],
    scopes,
    direction,
    doubtful: leader.doubtful || (!leader.direction && verb?.direction === undefined),
    intent: leader.intent ?? verb?.intent ?? context.find((each) => each.intent)?.intent,
    manner: leader.manner ?? (leader.direction ? undefined : verb?.manner),
    event: leader.event ?? verb?.event ?? heading?.event,
    blanket: clause.blanket || leader.blanket || (clause.mentions.length === 0 && (context[0]?.blanket ?? false)),
    indefinite: clause.indefinite || leader.indefinite,
    aside: leader.aside || clause.aside,
    wish: leader.wish,
    listed: isListed || (previous[0] !== undefined && !hasPredicate(previous[0])),
  };
  if (!phrase) {
    // "Buffed range and damage of the Knight and the Mage" says both of the Mage.
    const others =
      borrowed.length > 0 && clause.mentions.length > 0 ? previous.slice(0, previous.indexOf(leader) + 1) : [];
    const stats = others
      .slice(0, 4)
      .map(lentWords)
      .filter((words) => words[0] !== borrowed[0] && words.some((word) => word.stat));
    return [claim, ...stats.map((words) => ({ ...claim, words: [...clause.words, ...words] }))];
  }
  return phrase.figures.map((each, level) => {
    // "Archer/Cavalry cost +10/20" gives each its own figure.
    const mention =
      phrase.figures.length > 1 && clause.mentions.length === phrase.figures.length
        ? clause.mentions[level]
        : undefined;
    if (!mention) return { ...claim, figure: each };
    const words = claim.words.filter((word) => !word.mention || word.mention === mention);
    return {
      ...claim,
      words,
      scopes: scopes.with(0, { words, mentions: [mention] }),
      figure: { ...each, level: undefined },
    };
  });
}

function namesStat(passage: Passage): boolean {
  return passage.words.length <= 5 && fieldWords(passage).some((word) => word.stat);
}
