import type { Figure } from '../bands/result.ts';
import { counted, rounded, signed } from '../shared/figures.ts';
import type { Finding } from '../shared/finding.ts';
import { type Said, locate, noteFinding, placeOf } from './findings.ts';
import { addTo } from './match/catalog.ts';
import type { Reading } from './match/links.ts';
import { asMarkdown } from './text/markup.ts';
import { keyOf } from './text/words.ts';

/** A note's word that something was buffed (1) or nerfed (-1). */
export interface Intent extends Said {
  /** The keys of the names that it may go by in a roster. */
  names: string[];
  sign: 1 | -1;
}

export function intentsOf(readings: readonly Reading[]): Intent[] {
  return readings.flatMap(({ claim, named }) => {
    if (!claim.intent || claim.aside) return [];
    // A roster need not come from a table, so words that name no entity may still name an entry.
    const stems = claim.words.map((word) => word.stem).slice(0, 4);
    const spoken = named.length > 0 ? [] : stems.map((_, at) => stems.slice(0, at + 1).join(''));
    const names = [...named.slice(0, 50).flatMap((thing) => thing.names.map((name) => name.join(''))), ...spoken];
    return [{ statement: claim.statement, line: claim.line, names, sign: claim.intent }];
  });
}

/**
 * Finds the entries whose win rate surely moved against their note. `change` is the paired change in win rate.
 * An entry with both a buff and a nerf in the notes is promised nothing.
 */
export function contradictions(
  claims: readonly Intent[],
  outcomes: readonly { entry: string; change: Figure }[],
): Finding[] {
  const byName = new Map<string, Intent[]>();
  for (const claim of claims) for (const name of claim.names) addTo(byName, name, claim);
  return outcomes.flatMap(({ entry, change: { estimate, interval, runs } }) => {
    const [claim, ...others] = byName.get(keyOf(entry)) ?? [];
    if (!claim || !interval || others.some(({ sign }) => sign !== claim.sign)) return [];
    if (!interval.every((edge) => edge * claim.sign < 0)) return [];
    const points = (share: number): string => rounded(share * 100, 1);
    const moved = `${estimate > 0 ? 'rose' : 'fell'} by ${points(Math.abs(estimate))} points`;
    const range = interval.map((edge) => signed(edge, points)).join(' to ');
    return noteFinding('notes/contradicted', {
      subject: entry,
      message: `${placeOf(claim)} says that ${entry} was ${claim.sign > 0 ? 'buffed' : 'nerfed'}, but its arena win rate ${moved} (interval ${range}, ${counted(runs, 'paired run')}).`,
      fix: 'Look at what else in this change helps or hurts it, or reword the note.',
      ...locate(claim),
      suggestion: `- ${asMarkdown(entry)}: arena win rate ${moved}`,
    });
  });
}
