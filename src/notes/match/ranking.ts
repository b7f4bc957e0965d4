import type { Agreement } from './amounts.ts';
import type { Link, Reading } from './links.ts';
import { isEntityWord } from './who.ts';

export function has(link: Link, ...kinds: Agreement[]): boolean {
  return link.agreements.some(({ agreement }) => kinds.includes(agreement));
}

/** Whether the claim's words plainly describe some other value than the link's. */
export function isAboutAnother(link: Link, reading: Reading): boolean {
  const { subject, who, fit, claim } = link;
  // The notes call this entity by its own name elsewhere, so a claim under another name is not about it.
  const isStranger =
    who.is === 'other' ||
    (who.is === 'akin' && who.score < 0.45 && reading.named.length > 0) ||
    (who.is === 'unknown' && fit.leftover > fit.strayStats);
  if (isStranger && !claim.blanket && reading.spokenOf.has(subject.thing)) return true;
  if (who.is === 'named' && fit.whole && fit.leftover === 0 && fit.hits >= 0.85) return false;
  if (who.is === 'unknown' && fit.whole && fit.leftover === 0 && fit.hits >= 1.85 && has(link, 'exact')) return false;
  const rival = reading
    .described()
    .find(
      (each) =>
        each.fit.direct &&
        each.fit.leftover === 0 &&
        (subject.moves.length === 0 || /\d/.test(String(each.cell.value))),
    );
  if (!rival || rival.cell.address === subject.change.address) return false;
  if (who.is === 'named' || who.is === 'used' || claim.blanket) return rival.fit.score > fit.score + 0.3;
  return rival.fit.whole && rival.fit.score >= fit.score - 0.3;
}

export function isAboutEntity({ who }: Link): boolean {
  return who.is === 'named' || who.is === 'used' || who.is === 'akin';
}

/** Keeps the links that `measure` puts within `slack` of the best. */
export function topBy<Item>(items: readonly Item[], measure: (item: Item) => number, slack = 0): Item[] {
  const best = items.reduce((most, item) => Math.max(most, measure(item)), -Infinity);
  return items.filter((item) => measure(item) >= best - slack - 1e-9);
}

/** The links that fit a claim best: by whether the field fits at all, then by entity, then by field. */
export function closest(links: readonly Link[], fieldSlack = 0.3): Link[] {
  const fitting = topBy(links, ({ fit }) => Number(fit.hits >= 0.4));
  const isBlanket = links[0]?.claim.blanket;
  const nearest = topBy(fitting, (link) => (isBlanket ? Number(isAboutEntity(link)) : link.who.score), 0.11);
  // In "Knight/Lancer/Mage" each name is a subject, however loosely it matches.
  const listed = links[0]?.claim.words.filter((word) => word.listed && !word.mention && !word.stat) ?? [];
  const spare = listed.filter((word) => !nearest.some(({ subject }) => isEntityWord(word, subject)));
  for (const link of spare.length > 0 ? fitting : [])
    if (link.who.score >= 0.6 && spare.some((word) => isEntityWord(word, link.subject))) nearest.push(link);
  return topBy(nearest, ({ fit }) => fit.hits, fieldSlack);
}
