import { pairingsOf, aligned, shiftsOf } from './diagnosis-pairings.ts';
import type { Ledger, Pairing } from './ledger.ts';
import type { PairingShift } from './result.ts';

/** The entries that account for every duel that went otherwise on `other`. `owner` names the changed value's entity. */
export function alteredEntries(head: Ledger, other: Ledger, owner: string): string[] {
  const altered = head.all().filter(({ a, b, traces }) => {
    const theirs = other.pairing(a, b).traces;
    return traces.some((trace, round) => round < theirs.length && trace !== theirs[round]);
  });
  // An entry that came or went has no duels to compare.
  const [own, others] = [head.roster.entries, other.roster.entries];
  const cameOrWent = [...own, ...others].filter((entry) => own.includes(entry) !== others.includes(entry));
  if (altered.length > 0 && altered.every(({ a, b }) => a === owner || b === owner)) return [...cameOrWent, owner];
  const involved = new Set(altered.flatMap(({ a, b }) => [a, b]));
  const fewest = fewestBehind(altered);
  // All but one of any entries account for all the duels among them, so that singles nobody out.
  return [...cameOrWent, ...(fewest.length < involved.size - 1 ? fewest : involved)];
}

/** Picked greedily. */
function fewestBehind(pairings: readonly Pairing[]): string[] {
  const entries: string[] = [];
  for (let left = pairings; left.length > 0;) {
    const counts = new Map<string, number>();
    for (const { a, b } of left) for (const entry of [a, b]) counts.set(entry, (counts.get(entry) ?? 0) + 1);
    const [most] = [...counts].reduce((best, each) => (each[1] > best[1] ? each : best));
    entries.push(most);
    left = left.filter(({ a, b }) => a !== most && b !== most);
  }
  return entries;
}

export function shiftedPairings(head: Ledger, other: Ledger): PairingShift[] {
  const { entries } = head.roster;
  return shiftsOf(entries, pairingsOf(head.tally), aligned(entries, other.roster.entries, pairingsOf(other.tally)));
}
