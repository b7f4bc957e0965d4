import { directionOf } from './direction.ts';
import type { Link, Reading } from './links.ts';
import { closest, has, isAboutAnother, isAboutEntity } from './ranking.ts';
import type { Rulings } from './rulings.ts';
import { isKin } from './who.ts';

/**
 * Pairs the claims that are about nothing so far with the changes that nothing covers. Notes use nicknames and group
 * names that the tables lack, so a claim and a change that are both left over, and that agree, are no proof of silence.
 */
export function tieLooseEnds(readings: readonly Reading[], rulings: Rulings): void {
  const pairs = readings.flatMap((reading) => {
    const { claim, links } = reading;
    if (claim.aside) return [];
    const open = links.filter((link) => !rulings.of(link.subject) && isTrueOf(link));
    if (!rulings.placed.has(claim))
      return closest(open.filter((link) => mayCover(link) && !isAboutAnother(link, reading)));
    // A note on an entity may or may not be meant for its variants too.
    const covered = links.filter(({ subject }) => rulings.of(subject)?.claim === claim).slice(0, 20);
    return open.filter(({ subject: { change, thing } }) =>
      covered.some(({ subject }) => subject.change.field === change.field && isKin(subject.thing, thing)),
    );
  });
  for (const link of pairs) rulings.add(link, 'unclear', 'hint');
}

function isTrueOf(link: Link): boolean {
  const { claim, subject, fit } = link;
  return claim.figure && !claim.figure.tentative
    ? has(link, 'exact', 'agrees')
    : directionOf(claim, subject, fit) === 'agrees';
}

function mayCover(link: Link): boolean {
  const { claim, subject, fit, who } = link;
  if (has(link, 'exact', 'agrees'))
    return fit.hits >= 0.4 || (isAboutEntity(link) && !(fit.strayStats > 0 && subject.field.stat));
  if (claim.statement.hasChildren) return false;
  if (!isAboutEntity(link)) return fit.direct;
  return fit.hits >= 0.4 || (who.score > 0.6 && fit.leftover > 0 && !(fit.strayStats > 0 && subject.field.stat));
}
