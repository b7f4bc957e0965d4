import type { Ledger } from './ledger.ts';

const depth = 3;

/**
 * Plays every pairing well past the rounds that its bands took. A change to one entry nudges all the others, whose
 * bands then stop later, and would otherwise need fresh duels against the whole roster.
 */
export async function playAhead(ledger: Ledger, mostRounds: number): Promise<void> {
  const pairings = ledger.all();
  const usual = pairings.reduce((sum, { asked }) => sum + asked, 0) / pairings.length;
  await ledger.upTo(pairings, Math.min(mostRounds, Math.ceil(depth * usual)));
}
