import { pairingsOf, aligned, shiftsOf } from './diagnosis-pairings.ts';
import type { Ledger } from './ledger.ts';
import type { PairingShift } from './result.ts';

/** The fewest entries that account for every duel that went otherwise on `other`, picked greedily. */
export function alteredEntries(head: Ledger, other: Ledger): string[] {
  let altered = head.all().filter(({ a, b, traces }) => {
    const theirs = other.pairing(a, b).traces;
    return traces.some((trace, round) => round < theirs.length && trace !== theirs[round]);
  });
  // An entry that came or went has no duels to compare.
  const [own, others] = [head.roster.entries, other.roster.entries];
  const entries = [...own, ...others].filter((entry) => own.includes(entry) !== others.includes(entry));
  while (altered.length > 0) {
    const counts = new Map<string, number>();
    for (const { a, b } of altered) for (const entry of [a, b]) counts.set(entry, (counts.get(entry) ?? 0) + 1);
    const [most] = [...counts].reduce((best, each) => (each[1] > best[1] ? each : best));
    entries.push(most);
    altered = altered.filter(({ a, b }) => a !== most && b !== most);
  }
  return entries;
}

export function shiftedPairings(head: Ledger, other: Ledger): PairingShift[] {
  const { entries } = head.roster;
  return shiftsOf(entries, pairingsOf(head.tally), aligned(entries, other.roster.entries, pairingsOf(other.tally)));
}
