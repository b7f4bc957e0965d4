import { total } from '../shared/total.ts';
import { duelsToProve, pairingsOf } from './diagnosis-pairings.ts';
import type { Ledger } from './ledger.ts';

/** The follow-up may add this share to the duels that the bands took. */
const budgetShare = 0.15;
const mostDuelsAPairing = 200;
/** Room for a stray win, so that most suspects are settled at the first look. */
const spare = 1.25;
const mostLooks = 3;

/**
 * Plays more of the pairings that look like hard counters. In a large roster the bands are decided on a few dozen duels
 * a pairing, which is too few to prove even a pairing that is never won.
 */
export async function followUpCounters(ledger: Ledger): Promise<void> {
  const { tally } = ledger;
  const { roster, settings } = tally;
  let budget = budgetShare * total(tally.duels);
  for (let look = 0; look < mostLooks; look++) {
    const suspects = pairingsOf(tally).flatMap((row, i) =>
      row.flatMap((pairing, j) => {
        const needed = pairing ? duelsToProve(pairing.rate, settings.hardCounter, roster.length) : Infinity;
        if (!pairing || needed <= pairing.effective || needed > mostDuelsAPairing) return [];
        const rounds = Math.ceil((spare * needed) / 2);
        return [{ seatings: ledger.pairingsOf(roster[i]!, [roster[j]!]), rounds, cost: 2 * rounds - pairing.duels }];
      }),
    );
    const playing: Promise<void>[] = [];
    for (const { seatings, rounds, cost } of suspects.sort((x, y) => x.cost - y.cost)) {
      if (cost > budget) break;
      budget -= cost;
      playing.push(ledger.upTo(seatings, rounds));
    }
    if (playing.length === 0) return;
    await Promise.all(playing);
  }
}
