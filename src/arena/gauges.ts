import type { Gauge, Tree } from '../bands/band.ts';
import { Fault } from '../shared/fault.ts';
import { leastRounds, nashGapSample } from '../stats/nash-gap.ts';
import { differenceSample } from '../stats/paired.ts';
import type { Sample } from '../stats/sample.ts';
import { stratified } from '../stats/stratified.ts';
import type { Ledger, Pairing } from './ledger.ts';

const seats = 2;

type LedgerOf = (tree: Tree) => Ledger;

const scoreOf = (entry: string, { a, scores }: Pairing, round: number): number =>
  a === entry ? scores[round]! : 1 - scores[round]!;

const scoresOf = (entry: string, pairings: Pairing[], round: number): number[] =>
  pairings.map((pairing) => scoreOf(entry, pairing, round));

async function tracesOf(ledger: Ledger, pairings: readonly Pairing[], rounds: number): Promise<number[]> {
  await ledger.upTo(pairings, rounds);
  const all: number[] = [];
  for (const { traces } of pairings) for (let round = 0; round < rounds; round++) all.push(traces[round]!);
  return all;
}

/** One entry's win rate over whole rounds of `unit` duels: every opponent, both seats. */
export function entryGauge(ledgerOf: LedgerOf, entry: string, unit: number): Gauge {
  const pairingsIn = (ledger: Ledger, opponents?: string[]): Pairing[] => {
    if (!ledger.roster.entries.includes(entry)) throw new Fault({ message: `"${entry}" is not in its roster.` });
    return ledger.pairingsOf(entry, opponents);
  };
  // Kept between looks, so that each adds only its new rounds.
  const records = new WeakMap<Ledger, { pairings: Pairing[]; sampleOf: (rounds: number) => Sample }>();
  return {
    unit,
    async read(tree, runs, priority) {
      const ledger = ledgerOf(tree);
      if (!records.has(ledger)) {
        const pairings = pairingsIn(ledger);
        const sampleOf = stratified(pairings.length / seats, seats, (round) => scoresOf(entry, pairings, round));
        records.set(ledger, { pairings, sampleOf });
      }
      const { pairings, sampleOf } = records.get(ledger)!;
      await ledger.upTo(pairings, runs / unit, priority);
      return { sample: sampleOf(runs / unit), kind: 'rate', isShare: true };
    },
    async change(tree, other, runs, priority) {
      const theirs = new Set(ledgerOf(other).roster.entries);
      const shared = ledgerOf(tree).roster.entries.filter((opponent) => theirs.has(opponent));
      const played = async (ledger: Ledger): Promise<number[]> => {
        const pairings = pairingsIn(ledger, shared);
        await ledger.upTo(pairings, runs / unit, priority);
        const scores: number[] = [];
        for (let round = 0; round < runs / unit; round++) scores.push(...scoresOf(entry, pairings, round));
        return scores;
      };
      const [a, b] = await Promise.all([played(ledgerOf(tree)), played(ledgerOf(other))]);
      return differenceSample(a, b, [0, 1]);
    },
    traces: (tree, runs) => tracesOf(ledgerOf(tree), ledgerOf(tree).pairingsOf(entry), runs / unit),
  };
}

/** Its runs are counted for one entry, like those of the entries' own bands. */
export function nashGapGauge(ledgerOf: LedgerOf, entries: number): Gauge {
  const unit = 2 * (entries - 1);
  return {
    unit,
    least: leastRounds * unit,
    cost: entries / 2,
    async read(tree, runs, priority) {
      const ledger = ledgerOf(tree);
      const rounds = Array.from({ length: runs / unit }, (_, round) => round);
      await ledger.upTo(ledger.all(), rounds.length, priority);
      const rates = ledger.roster.entries.map((entry) => {
        const pairings = ledger.pairingsOf(entry);
        return rounds.map(
          (round) => pairings.reduce((sum, each) => sum + scoreOf(entry, each, round), 0) / pairings.length,
        );
      });
      return { sample: nashGapSample(rates), kind: 'nashGap', isShare: false };
    },
    traces: (tree, runs) => tracesOf(ledgerOf(tree), ledgerOf(tree).all(), runs / unit),
  };
}
