import type { Tolerances } from '../settings.ts';
import type { Statement } from '../text/outline.ts';
import { isUnderstated } from './by-word.ts';
import { addTo } from './catalog.ts';
import { directionOf } from './direction.ts';
import { type Link, type Reading, isListedNickname, mayMeanOthers } from './links.ts';
import { has } from './ranking.ts';
import type { Rulings } from './rulings.ts';
import type { Subject } from './subject.ts';

const maxModels = 20;

/** A note that was placed on one entity may also speak of others, by a name or a plural that the tables lack. */
export function doubtCompanions(readings: readonly Reading[], rulings: Rulings, tolerances: Tolerances): void {
  const loose = readings.filter(({ claim }) => !claim.aside && mayMeanOthers(claim));
  const statements = new Set(loose.map(({ claim }) => claim.statement));
  const covered = new Map<Statement, Link[]>();
  for (const { claim, links } of readings) {
    if (!statements.has(claim.statement)) continue;
    for (const link of links) if (rulings.of(link.subject)?.claim === claim) addTo(covered, claim.statement, link);
  }
  const doubts = loose.flatMap(({ claim, links, spokenOf }) => {
    const models = covered.get(claim.statement)?.slice(0, maxModels) ?? [];
    return links.filter((link) => {
      const { subject } = link;
      if (rulings.of(subject) || spokenOf.has(subject.thing) || isUnderstated(link, tolerances)) return false;
      return models.some(
        (model) => model.subject.thing !== subject.thing && (sharesPlural(model, link) || sharesVerb(model, link)),
      );
    });
  });
  for (const link of doubts) rulings.add(link, 'unclear', 'hint');
}

/** "Lowered scout speeds" covers the scouts that are not called so. Beside an exact name, they must have moved alike. */
function sharesPlural(model: Link, { claim, subject, fit }: Link): boolean {
  if (
    model.claim !== claim ||
    claim.figure ||
    !claim.words.some((word) => word.plural) ||
    !isSameField(model.subject, subject)
  )
    return false;
  return (
    isInStep(model.subject, subject) ||
    (model.who.is !== 'named' &&
      model.fit.direct &&
      (!claim.direction || directionOf(claim, subject, fit) === 'agrees'))
  );
}

/** "Raised the health of the Carrier and its escorts" says of the escorts what it says of the Carrier. */
function sharesVerb(model: Link, link: Link): boolean {
  const { claim, subject, fit } = link;
  if (!isListedNickname(claim)) return false;
  if (fit.leftover === 0 || (fit.strayStats > 0 && !fit.direct)) return false;
  if (claim.figure) return has(link, 'exact', 'agrees') && isSameField(model.subject, subject);
  if (model.claim.figure) return isSameField(model.subject, subject) && isInStep(model.subject, subject);
  if (claim.direction !== model.claim.direction || directionOf(claim, subject, fit) !== 'agrees') return false;
  return isSameField(model.subject, subject) || (model.fit.hits === 0 && claim.direction?.ofBalance === true);
}

function isSameField(one: Subject, other: Subject): boolean {
  return one.change.field === other.change.field;
}

function isInStep(one: Subject, other: Subject): boolean {
  const ratioOf = ({ moves: [move] }: Subject): number => (move?.after ?? NaN) / (move?.before ?? NaN);
  return Math.abs(ratioOf(one) - ratioOf(other)) < 1e-9;
}
