import type { Agreement } from './amounts.ts';
import type { Link, Reading } from './links.ts';

export function has(link: Link, ...kinds: Agreement[]): boolean {
  return link.agreements.some(({ agreement }) => kinds.includes(agreement));
}

/** Whether the claim's words plainly describe some other value than the link's. */
export function isAboutAnother(link: Link, reading: Reading): boolean {
  const { subject, who, fit, claim } = link;
  // The notes call this entity by its own name elsewhere, so a claim under another name is not about it.
  const isStranger = who.is === 'other' || (who.is === 'unknown' && fit.leftover > fit.strayStats);
  if (isStranger && !claim.blanket && reading.spokenOf.has(subject.thing)) return true;
  if (who.is === 'named' && fit.whole && fit.leftover === 0 && fit.hits >= 0.85) return false;
  const rival = reading.described().find((each) => each.fit.direct && each.fit.leftover === 0);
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
  return topBy(nearest, ({ fit }) => fit.hits, fieldSlack);
}
