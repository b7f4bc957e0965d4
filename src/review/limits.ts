import { amountOf } from '../config/sections/common.ts';
import { type GroupConfig, limitDefaults, type Limits } from '../config/sections/review-groups.ts';
import type { Item } from './item.ts';

const shares: readonly string[] = ['watch', 'candidate', 'deliberate', 'shownShare', 'winRateBand'];
const forTelemetry: readonly string[] = [
  'overPicked',
  'underPicked',
  'minPicksPerOption',
  'winRateBand',
  'z',
  'minDays',
];

/** A share from the config. A bare 25 is refused, since it would mean 2,500%. */
export function shareOf(item: Item, key: string[], written: number | string): number {
  const share = amountOf(written);
  if (share < 0) throw item.fault(key, `${written} is negative.`, 'Write a share such as 10%.');
  if (typeof written === 'number' && share > 1) {
    throw item.fault(key, `a bare ${written} would mean ${written * 100}%.`, `Write ${written}% or ${written * 100}%.`);
  }
  return share;
}

/** A group's thresholds: its own, then those under `review`, then the defaults. */
export function limitsOf(item: Item, group: GroupConfig): Limits {
  const limits = { ...limitDefaults };
  for (const key of Object.keys(limits) as (keyof Limits)[]) {
    const own = group[key] !== undefined;
    const written = group[key] ?? item.config.review?.[key] ?? limitDefaults[key];
    limits[key] = shares.includes(key)
      ? shareOf(own ? item : item.sibling('review'), [key], written)
      : amountOf(written);
    if (group.telemetry !== undefined || !forTelemetry.includes(key)) {
      item.thresholds[own ? item.label(key) : `review.${key}`] = limits[key];
    }
  }
  if (limits.watch > limits.candidate) {
    throw item.fault(['watch'], 'watch is further from the median than candidate.', 'Lower watch or raise candidate.');
  }
  if (limits.winRateBand === 0) throw item.fault(['winRateBand'], 'no sample can judge a band of 0.', 'Widen it.');
  return limits;
}
