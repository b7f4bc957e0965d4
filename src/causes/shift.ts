import type { Band, Tree } from '../bands/band.ts';
import { figureOf } from '../bands/describe.ts';
import { passEvidence } from '../bands/limits.ts';
import { printsSummaries } from '../bands/planning.ts';
import type { Figure } from '../bands/result.ts';

/** How far a band's figure on one tree lies from that on another. */
export interface Shift {
  figure: Figure;
  isClear: boolean;
  /** Whether more runs might make it clear. */
  isLikely: boolean;
}

/** With many bands, some would seem to move by chance alone, so the evidence is shared out `among` them. */
export async function shiftOf({ gauge }: Band, tree: Tree, other: Tree, runs: number, among: number): Promise<Shift> {
  const evidence = passEvidence * among;
  if (gauge.change && !printsSummaries(tree.config)) {
    const change = await gauge.change(tree, other, runs);
    const margin = change.against(change.estimate > 0 ? 'max' : 'min', 0);
    return {
      figure: figureOf(change),
      isClear: margin.isOutside(evidence),
      isLikely: Math.abs(change.estimate) > (2 * margin.spread) / Math.sqrt(change.count),
    };
  }
  // Percentiles, summaries and the Nash gap have no runs to pair, so their intervals have to lie apart.
  const [{ sample: own }, { sample: theirs }] = await Promise.all([gauge.read(tree, runs), gauge.read(other, runs)]);
  const [first, second] = [own, theirs].map((sample) => figureOf(sample, Math.sqrt(evidence)).interval);
  const estimate = own.estimate - theirs.estimate;
  return {
    figure: { estimate, runs: Math.min(own.count, theirs.count) },
    isClear: !!first && !!second && (first[0] > second[1] || second[0] > first[1]),
    isLikely: estimate !== 0,
  };
}
