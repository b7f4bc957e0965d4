import type { Reading } from './links.ts';
import type { Rulings } from './rulings.ts';

/**
 * A time that fits no common tick rate may be in a rate of the game's own, and so accuses nothing. Once the notes'
 * true figures all show one rate, such a time is simply wrong.
 */
export function applyTickRate(readings: readonly Reading[], rulings: Rulings): void {
  const rates = new Set<number>();
  for (const [{ after }, { link }] of rulings.confirmed) {
    const figure = link?.claim.figure;
    if (after && figure?.kind === 'pair' && figure.to.seconds)
      rates.add(Math.round(after / (figure.to.value * figure.to.seconds)));
  }
  const [rate = 0] = rates;
  if (rates.size !== 1 || rate < 10) return;
  for (const { claim, links } of readings) {
    const { figure } = claim;
    if (figure?.kind !== 'step' && figure?.kind !== 'value') continue;
    const { value, seconds } = figure.kind === 'step' ? figure.by : figure.to;
    if (!seconds) continue;
    for (const each of links.flatMap((link) => (link.subject.field.pace === 'time' ? link.agreements : []))) {
      const { before = 0, after = 0 } = each.move;
      const gap = Math.abs((figure.kind === 'step' ? after - before : after) / rate / (value * seconds));
      if (each.agreement === 'remote' && gap > 0.25 && gap < 4)
        each.agreement = Math.abs(gap - 1) < 0.05 ? 'remote' : 'differs';
    }
  }
}
