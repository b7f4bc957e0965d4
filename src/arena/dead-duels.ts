import { bandFinding } from '../bands/findings.ts';
import type { Place } from '../shared/fault.ts';
import { counted } from '../shared/figures.ts';
import type { Finding } from '../shared/finding.ts';
import type { Ledger } from './ledger.ts';

const endings = new Map([
  [1, 'was won by the first seat'],
  [0, 'was won by the second seat'],
  [0.5, 'was a draw'],
]);

/** If every duel ends alike, each entry sits at exactly 50% and its band says nothing. */
export function deadDuels(ledger: Ledger, place: Place): Finding[] {
  const pairings = ledger.all();
  const duels = pairings.reduce((sum, { scores }) => sum + scores.length, 0);
  const first = pairings.find(({ scores }) => scores.length > 0)?.scores[0];
  if (first === undefined || duels < 16 || pairings.some(({ scores }) => scores.some((score) => score !== first)))
    return [];
  const message = `Each of the arena's ${counted(duels, 'duel')} ${endings.get(first)}, so its win rates say nothing.`;
  const fix = 'Check that duels can be decided within their turn limit, and that the harness uses a, b and its seed.';
  return [bandFinding('band/runs-alike', { subject: 'arena', message, fix, ...place })];
}
