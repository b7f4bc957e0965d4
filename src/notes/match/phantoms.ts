import type { Cell } from '../../tables/find.ts';
import type { Claim } from '../text/claims.ts';
import type { Catalog, Thing } from './catalog.ts';
import type { Reading } from './links.ts';
import { isAboutEntity } from './ranking.ts';
import type { Rulings } from './rulings.ts';
import type { Subject } from './subject.ts';

/** A claimed change to something that the tables hold, and that did not change. */
export interface Phantom {
  claim: Claim;
  thing: Thing;
  /** Absent when the claim is about the whole entity. */
  cell?: Cell;
}

/** A claim about what the tables do not hold is no phantom: it may be true of the code, or of another file. */
export function phantomsOf(
  readings: readonly Reading[],
  subjects: readonly Subject[],
  rulings: Rulings,
  catalog: Catalog,
): Phantom[] {
  const changed = new Set(subjects.map(({ change }) => change.address));
  const touched = new Set(subjects.flatMap(({ thing, heirs }) => [thing, ...heirs]));
  const phantoms = new Map<Cell | Thing, Phantom>();
  const listed = new Set(
    [...rulings.placed].flatMap(({ figure, scopes }) => (figure?.level === undefined ? [] : scopes[0])),
  );
  for (const reading of readings) {
    const { claim, named } = reading;
    const { figure } = claim;
    if (rulings.placed.has(claim) || claim.aside || claim.blanket || reading.cutShort || figure?.tentative) continue;
    if (figure?.kind === 'pair' && figure.from.value === figure.to.value) continue;
    // In "12x3 → 12x4" one number accounts for the claim, and the others only describe it.
    if (listed.has(claim.scopes[0])) continue;
    // The same news told twice, or told of a value that is filed under another entity.
    const isEcho = reading.links.some(
      (link) =>
        (isAboutEntity(link) ? link.who.is !== 'akin' : named.length === 0 && link.fit.direct && link.fit.whole) &&
        link.fit.hits >= 0.5 &&
        (!figure || link.fit.direct || link.agreements.some(({ agreement }) => agreement === 'agrees')),
    );
    if (isEcho) continue;

    const described = reading.described();
    const [best] = described;
    if (!best) {
      const [thing] = named;
      const isBare = !reading.hasField && claim.scopes[0]?.mentions.length === 1 && !claim.statement.hasChildren;
      const isClaimed =
        claim.direction?.of === 'worth' ||
        (claim.event === 'removed' && claim.scopes.every((scope, at) => at === 0 || scope.mentions.length === 0));
      const isStill = named.every(
        (each) => !touched.has(each) && ![...catalog.usedBy(each)].some((used) => touched.has(used)),
      );
      const isReferred = reading.links.some(
        (link) => isAboutEntity(link) || link.subject.valueWords.includes(claim.words[0]?.stem ?? ''),
      );
      if (thing && isBare && isClaimed && isStill && !isReferred) phantoms.set(thing, { claim, thing });
      continue;
    }
    const fitting = described.filter(({ fit }) => fit.score >= best.fit.score - 0.1);
    if (fitting.some(({ cell }) => changed.has(cell.address))) continue;
    const found = fitting.find(({ cell, fit }) => {
      if (typeof cell.value !== 'number' && !/^-?\d/.test(String(cell.value))) return false;
      if (figure?.kind === 'pair' && fit.direct && fit.strayStats === 0 && cell.value === figure.from.value)
        return true;
      // "Damage: 12" or "is now 12" may only restate a value.
      if (figure?.kind === 'value' && !claim.direction && (cell.value === figure.to.value || !claim.manner))
        return false;
      return (
        fit.direct &&
        fit.whole &&
        fit.leftover === 0 &&
        (figure !== undefined || (claim.direction !== undefined && !claim.doubtful))
      );
    });
    if (found && !phantoms.has(found.cell)) phantoms.set(found.cell, { claim, thing: found.thing, cell: found.cell });
  }
  const lines = new Map(
    [...phantoms.values()].map((each) => [
      `${each.claim.statement.source.label}:${each.claim.line}:${each.thing.address}:${each.cell?.field.replace(/\[\d+\]$/, '')}`,
      each,
    ]),
  );
  return [...lines.values()];
}
