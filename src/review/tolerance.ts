import type { DerivedConfig } from '../config/sections/review-ladders.ts';
import { atLeast } from '../formulas/operands.ts';
import { percent, step } from '../shared/figures.ts';
import { figure, figuresApart } from '../shared/computed-figures.ts';
import type { Item } from './item.ts';
import { shareOf } from './limits.ts';

export interface Tolerance {
  /** "within 5%", or "exactly". */
  words: string;
  allows(value: number, target: number): boolean;
}

/** The larger of the relative and the absolute allowance applies. `fallback` does when neither is set. */
export function toleranceOf(
  item: Item,
  config: Pick<DerivedConfig, 'tolerance' | 'absoluteTolerance'>,
  fallback: number,
): Tolerance {
  const { absoluteTolerance: absolute = 0 } = config;
  const share = shareOf(
    item,
    ['tolerance'],
    config.tolerance ?? (config.absoluteTolerance === undefined ? fallback : 0),
  );
  item.thresholds[item.label('tolerance')] = share;
  if (absolute > 0) item.thresholds[item.label('absoluteTolerance')] = absolute;
  const parts = [...(share > 0 ? [percent(share, 3)] : []), ...(absolute > 0 ? [figure(absolute)] : [])];
  return {
    words: parts.length > 0 ? `within ${parts.join(' or ')}` : 'exactly',
    allows(value, target) {
      const reach = Math.max(absolute, share * Math.abs(target));
      return atLeast(value, target - reach) && atLeast(target + reach, value);
    },
  };
}

/** A value and its target as text, and the step from the target: " (+12%)". */
export function missOf(value: number, target: number): { has: string; wants: string; by: string; size: number } {
  const [has, wants] = figuresApart(value, target);
  const relative = step(target, value);
  const by = relative && !/^.0%$/.test(relative) ? ` (${relative})` : '';
  return { has, wants, by, size: Math.abs(value - target) };
}
