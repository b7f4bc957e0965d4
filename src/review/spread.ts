import type { Limits } from '../config/sections/review-groups.ts';
import { median } from '../formulas/functions.ts';
import { atLeast } from '../formulas/operands.ts';
import { denoised, percent, rounded } from '../shared/figures.ts';
import { figure } from '../shared/computed-figures.ts';
import type { GroupResult, OptionResult, Spread } from './result.ts';

export type Measure = Pick<GroupResult, 'method' | 'reason' | 'spread'>;

/** How a group's stats are spread, and which way of flagging suits them. */
export function measure(values: readonly number[], limits: Limits): Measure {
  if (values.length < limits.minOptions) {
    const reason = `A median of fewer than ${limits.minOptions} options says little, so there are only pairwise ratios.`;
    return { method: 'pairwise', reason };
  }
  const middle = median(values);
  if (middle === 0)
    return { method: 'refused', reason: 'Its median is 0, so there is no distance to measure from it.' };
  const size = Math.abs(middle);
  const mad = median(values.map((value) => Math.abs(value - middle)));
  const figures = { median: middle, mad, madRatio: mad / size };
  const around = (reach: number): [number, number] => [middle - reach, middle + reach];
  if (atLeast(limits.deliberate, figures.madRatio)) {
    const edges = { watch: around(limits.watch * size), candidate: around(limits.candidate * size) };
    return { method: 'bands', spread: { ...figures, ...edges } };
  }
  const reach = limits.madMultiple * mad;
  const reason =
    `MAD/M is ${rounded(figures.madRatio, 3)}, above ${limits.deliberate}, so the spread counts as deliberate ` +
    `and options are flagged at ${limits.madMultiple} × MAD (${percent(reach / size)}) from the median.`;
  return { method: 'deliberate', reason, spread: { ...figures, candidate: around(reach) } };
}

export function standing(value: number, spread: Spread | undefined): Pick<OptionResult, 'distance' | 'flag'> {
  if (!spread) return {};
  const { candidate, watch } = spread;
  const distance = (value - spread.median) / Math.abs(spread.median);
  if (distance !== 0 && (atLeast(value, candidate[1]) || atLeast(candidate[0], value))) {
    return { distance, flag: 'candidate' };
  }
  return watch && !(atLeast(value, watch[0]) && atLeast(watch[1], value)) ? { distance, flag: 'watch' } : { distance };
}

/** The edge that a flagged option is past: "at most 132". It is whole when every stat in the group is. */
export function edgeOf({ flag, value }: OptionResult, spread: Spread, whole: boolean): string {
  const above = value > spread.median;
  const exact = (flag === 'watch' ? spread.watch! : spread.candidate)[above ? 1 : 0];
  const edge = denoised(exact);
  // A candidate's edge is itself outside the band; a watched option's is inside.
  if (flag === 'watch') {
    const inside = above ? Math.floor(edge) : Math.ceil(edge);
    return `${above ? 'at most' : 'at least'} ${figure(whole ? inside : edge)}`;
  }
  if (!whole) return `${above ? 'under' : 'over'} ${figure(edge)}`;
  return above ? `at most ${figure(Math.ceil(edge) - 1)}` : `at least ${figure(Math.floor(edge) + 1)}`;
}

export function pairwiseRatios(options: readonly OptionResult[]): GroupResult['ratios'] {
  const sorted = options.toSorted((a, b) => b.value - a.value);
  return sorted.flatMap((a, index) =>
    sorted.slice(index + 1).map((b) => ({ a: a.name, b: b.name, ratio: b.value > 0 ? a.value / b.value : undefined })),
  );
}

/** A long group shows its flagged rows and both ends. `options` are in order of strength. */
export function markShown(options: OptionResult[], limits: Limits): void {
  if (options.length <= limits.maxRows) return;
  const end = Math.ceil(denoised(options.length * limits.shownShare));
  options.forEach((option, index) => {
    const flagged = option.flag !== undefined || !['fine', 'not-judged'].includes(option.verdict);
    option.shown = flagged || index < end || index >= options.length - end;
  });
}
