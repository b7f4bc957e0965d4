import type { Row } from '../tables/rows.ts';
import type { GroupResult } from './result.ts';

const pricesAndSteps = /cost|price|gold|level|lvl|tier|rank|rarity|supply/i;
const minOptions = 6;
const minCorrelation = 0.8;

/** Ranks from the middle, with ties sharing theirs. */
function ranksOf(values: readonly number[]): number[] {
  const [first, last] = [new Map<number, number>(), new Map<number, number>()];
  for (const [index, value] of values.toSorted((a, b) => a - b).entries()) {
    if (!first.has(value)) first.set(value, index);
    last.set(value, index);
  }
  return values.map((value) => (first.get(value)! + last.get(value)! - (values.length - 1)) / 2);
}

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, index) => sum + value * b[index]!, 0);

/** The price or level that strength follows most closely (by Spearman's correlation), if it explains the spread. */
export function progressionOf(
  options: readonly { row: Row; strength: number }[],
  stat: string,
): GroupResult['follows'] {
  if (options.length < minOptions) return undefined;
  const strengths = ranksOf(options.map(({ strength }) => strength));
  const found = Object.keys(options[0]!.row.fields).flatMap((column) => {
    if (!pricesAndSteps.test(column) || stat.includes(column)) return [];
    const cells = options.map(({ row }) => row.fields[column]);
    if (!cells.every((cell) => typeof cell === 'number')) return [];
    const ranks = ranksOf(cells);
    const correlation = dot(ranks, strengths) / Math.sqrt(dot(ranks, ranks) * dot(strengths, strengths));
    return correlation >= minCorrelation ? { column, correlation } : [];
  });
  return found.sort((a, b) => b.correlation - a.correlation)[0];
}
