import { denoised } from '../../shared/figures.ts';
import { nodeAt, valueOf } from '../nodes.ts';
import { entityOf, type Spot, trailOf } from '../spot.ts';
import type { Node, Value } from '../tree.ts';
import { byColumn } from './columns.ts';
import type { Difference } from './compare.ts';

/** The same field in the other entities of a spot's collection, or the rest of its list: an even sample of `most`. */
export function peersOf(spot: Spot, most = Infinity): Value[] {
  const entity = entityOf(spot);
  const inCollection = spot.owner.firm && entity.parent !== undefined;
  const top = inCollection ? entity : spot;
  if (!inCollection && spot.parent?.node.kind !== 'list') return [];
  const steps = trailOf(spot).slice(top.depth);
  const follow = (node: Node | undefined, { key, index, parent }: Spot): Node | undefined =>
    node?.kind === 'list' ? node.items[index] : parent?.node.kind === 'mapping' ? nodeAt(node, key ?? '') : undefined;
  const holder = top.parent?.node;
  const all = holder?.kind === 'mapping' ? holder.entries : holder?.kind === 'list' ? holder.items : [];
  const length = Math.min(all.length, most);
  return Array.from({ length }, (_, at) => Math.floor((at * all.length) / length))
    .flatMap((at) => (at === top.index ? [] : (all[at] ?? [])))
    .map((member) => ('node' in member ? member.node : member))
    .map((peer) => valueOf(steps.reduce(follow, peer)))
    .filter((value) => value !== undefined);
}

interface Step {
  difference: Difference;
  before: number;
  after: number;
}

function stepOf(difference: Difference): Step[] {
  const [before, after] = [valueOf(difference.before?.node), valueOf(difference.after?.node)];
  const moved = typeof before === 'number' && typeof after === 'number' && before * after > 0 && !difference.renamed;
  return moved ? [{ difference, before, after }] : [];
}

const decimalsOf = (value: number): number => /\.(\d+)$/.exec(String(denoised(value)))?.[1]?.length ?? 0;

function scalingOf(steps: readonly Step[]): { factor: number; members: Difference[] } | undefined {
  const ratios = steps.map(({ before, after }) => after / before).sort((a, b) => a - b);
  const largest = steps.reduce((a, b) => (Math.abs(b.before) > Math.abs(a.before) ? b : a));
  // Results are rounded to the column's precision, so each may be off by half of its last place.
  const slack = 0.5000001 * 10 ** -steps.reduce((most, { after }) => Math.max(most, decimalsOf(after)), 0);
  const fitting = (factor: number): Step[] =>
    steps.filter(({ before, after }) => Math.abs(before * factor - after) <= slack);
  const guesses = [ratios[ratios.length >> 1] ?? 1, largest.after / largest.before];
  const factors = [1, 2, 3, 4, 6].flatMap((digits) => guesses.map((guess) => Number(guess.toPrecision(digits))));
  const fits = factors.map((guess) => fitting(guess).length);
  const factor = factors[fits.indexOf(Math.max(...fits))] ?? 1;
  const members = fitting(factor).map(({ difference }) => difference);
  if (members.length < Math.max(3, steps.length * 0.8)) return undefined;

  // Small values round back to themselves, and need not have moved.
  const bound = peersOf(largest.difference.before as Spot).filter(
    (value) => typeof value === 'number' && Math.abs(value * factor - value) > slack,
  );
  return members.length >= (bound.length + 1) * 0.8 ? { factor, members } : undefined;
}

/** The columns in which nearly every number moved by one factor. */
export function scaledColumns(differences: readonly Difference[]): { factor: number; members: Difference[] }[] {
  const columns = byColumn(differences.filter((difference) => stepOf(difference).length > 0));
  return columns.filter((column) => column.length >= 3).flatMap((column) => scalingOf(column.flatMap(stepOf)) ?? []);
}
