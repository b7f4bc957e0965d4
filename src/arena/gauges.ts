import type { Gauge, Tree } from '../bands/band.ts';
import { Fault } from '../shared/fault.ts';
import { leastRounds, nashGapSample } from '../stats/nash-gap.ts';
import { differenceSample } from '../stats/paired.ts';
import { stratifiedSample } from '../stats/stratified.ts';
import type { Ledger, Pairing } from './ledger.ts';

const seats = 2;

type LedgerOf = (tree: Tree) => Ledger;

const scoreOf = (entry: string, { a, scores }: Pairing, round: number): number =>
  a === entry ? scores[round]! : 1 - scores[round]!;

/** For each round, the entry's score in each pairing. */
function scoresOf(entry: string, pairings: Pairing[], rounds: number): number[][] {
  return Array.from({ length: rounds }, (_, round) => pairings.map((pairing) => scoreOf(entry, pairing, round)));
}

async function tracesOf(ledger: Ledger, pairings: Pairing[], rounds: number): Promise<number[]> {
  await ledger.upTo(pairings, rounds);
  return pairings.flatMap(({ traces }) => traces.slice(0, rounds));
}

/** One entry's win rate over whole rounds of `unit` duels: every opponent, both seats. */
export function entryGauge(ledgerOf: LedgerOf, entry: string, unit: number): Gauge {
  const played = async (tree: Tree, runs: number, priority?: number, opponents?: string[]): Promise<number[][]> => {
    const ledger = ledgerOf(tree);
    if (!ledger.roster.entries.includes(entry)) throw new Fault({ message: `"${entry}" is not in its roster.` });
    const pairings = ledger.pairingsOf(entry, opponents);
    await ledger.upTo(pairings, runs / unit, priority);
    return scoresOf(entry, pairings, runs / unit);
  };
  return {
    unit,
    async read(tree, runs, priority) {
      return { sample: stratifiedSample(await played(tree, runs, priority), seats), kind: 'rate', isShare: true };
    },
    async change(tree, other, runs, priority) {
      const theirs = new Set(ledgerOf(other).roster.entries);
      const shared = ledgerOf(tree).roster.entries.filter((opponent) => theirs.has(opponent));
      const [a, b] = await Promise.all([played(tree, runs, priority, shared), played(other, runs, priority, shared)]);
      return differenceSample(a.flat(), b.flat(), [0, 1]);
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
