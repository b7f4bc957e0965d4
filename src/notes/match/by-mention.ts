import { stemsOf } from '../text/words.ts';

import type { Link, Reading } from './links.ts';
import { isAboutAnother, isAboutEntity, topBy } from './ranking.ts';
import type { Rulings } from './rulings.ts';

/** Judges what has no number: an entity that came or went, a flag, a reference, a tag. */
export function judgeMentions(readings: readonly Reading[], rulings: Rulings): void {
  for (const reading of readings) {
    const { claim } = reading;
    if (claim.aside && claim.manner !== 'plain') continue;
    const isSpent = rulings.placed.has(claim);
    const stems = new Set(claim.words.map((word) => word.stem));
    const values: Link[] = [];
    for (const link of reading.links) {
      const { subject, who, fit } = link;
      const { change } = subject;
      if (subject.moves.length > 0 && change.field !== '') continue;
      if (change.renamedFrom !== undefined || (change.field === '' && change.kind !== 'changed')) {
        judgePresence(link, rulings);
        continue;
      }
      if (subject.moves.length > 0) continue;
      const saysValue = subject.valueWords.some(
        (stem) => stem.length > 1 && stems.has(stem) && !subject.thing.names.some((name) => name.includes(stem)),
      );
      if (
        isAboutEntity(link)
          ? saysValue || (fit.hits >= 0.5 && !isSpent)
          : fit.direct && (saysValue || (who.is === 'unknown' && fit.leftover === 0))
      ) {
        if (saysValue || !isAboutAnother(link, reading)) values.push(link);
      } else if (
        who.is === 'named' &&
        !isSpent &&
        reading.hasField &&
        !claim.figure &&
        (claim.manner ?? claim.event) &&
        reading.described().length === 0
      ) {
        rulings.add(link, 'unclear', 'hint');
      }
    }
    for (const link of topBy(values, ({ who }) => Number(who.is === 'named'))) {
      const { before, after } = link.subject.change;
      const says = (value: unknown): boolean =>
        typeof value === 'string' && stemsOf(value.slice(0, 500)).some((stem) => stems.has(stem));
      // "Bronze → Steel", where the value became Iron, may be a mistake or a display name.
      const isOff =
        typeof after === 'string' &&
        after !== '' &&
        says(before) &&
        !says(after) &&
        claim.statement.lines.some(({ text }) => /[>→]/.test(text));
      rulings.add(link, isOff ? 'unclear' : 'ok', isOff ? 'hint' : 'word');
    }
  }
}

function judgePresence(link: Link, rulings: Rulings): void {
  const { claim, subject, who, fit } = link;
  const { kind } = subject.change;
  const isOpposite = kind !== 'changed' && claim.event !== undefined && claim.event !== kind;
  if (who.is === 'named') {
    if (isOpposite && fit.leftover === 0) rulings.add(link, 'wrong-direction', 'contrary-word');
    else rulings.add(link, isOpposite ? 'unclear' : 'ok', isOpposite ? 'hint' : 'word');
  } else if (isAboutEntity(link) && claim.event === kind) {
    rulings.add(link, who.is === 'used' || fit.leftover === 0 || who.score > 0.55 ? 'ok' : 'unclear', 'entity');
  }
}
