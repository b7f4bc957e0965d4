import { total } from '../shared/total.ts';
import type { Knob } from './knobs.ts';
import { notchAt, scaleOf, type Setting, valueIn, withMoves } from './setting.ts';
import type { Slopes } from './slopes.ts';
import type { Standing } from './standing.ts';

const mostNotches = 150;
const mostSteps = 400;

/** Nothing at the aim or deeper, little between the aim and the edge, and more than any one knob past the edge. */
function missCost({ unit, depth }: Standing, miss: number): number {
  const short = Math.max(0, miss + depth) / unit;
  return short ** 2 + (miss > 1e-9 * unit ? 2 + (4 * miss) / unit : 0);
}

/** A price for touching a knob, and one for how far. Taking back part of the change itself is the cheapest repair. */
function moveCost(knob: Knob, value: number): number {
  const { origin, base = origin } = knob;
  if (value === origin) return 0;
  const size = Math.log1p(Math.abs(value - origin) / scaleOf(knob));
  return (value - origin) * (base - value) >= 0 ? 0.05 + size : 0.25 + 2 * size;
}

export function missesCost(standings: readonly Standing[], misses = standings.map(({ miss }) => miss)): number {
  return total(standings.map((standing, at) => missCost(standing, misses[at]!)));
}

/** What the search makes small. */
export function costOf(setting: Setting, standings: readonly Standing[], misses?: number[]): number {
  return missesCost(standings, misses) + total([...setting].map(([knob, value]) => moveCost(knob, value)));
}

export interface Plan {
  setting: Setting;
  /** What the slopes expect of it. */
  misses: number[];
  cost: number;
}

function notchesOf(knob: Knob, from: number, reach: number): number[] {
  const [low, high] = [
    notchAt(knob, Math.max(knob.min, from - reach)),
    notchAt(knob, Math.min(knob.max, from + reach)),
  ];
  const count = Math.min(mostNotches, Math.round((high - low) / knob.step));
  const notches = Array.from({ length: count }, (_, index) => notchAt(knob, low + ((high - low) * index) / count));
  const { base = NaN, origin } = knob;
  const known = [origin, ...(base >= knob.min && base <= knob.max ? [base] : [])];
  return [...known.filter((value) => Math.abs(value - from) <= reach), from, ...notches, high];
}

/**
 * The cheapest setting by the slopes, found by always making the best move of one knob, and then by trying to do
 * without each knob. No knob goes further than `trust` times the span over which it was measured.
 */
export function plan(from: Setting, standings: readonly Standing[], slopes: Slopes, trust: number): Plan {
  const options = [...new Set([...slopes.knobs, ...from.keys()])].map((knob) => ({
    knob,
    slopes: standings.map((standing) => slopes.of(knob, standing)),
    notches: notchesOf(knob, valueIn(from, knob), Math.max(knob.step, trust * slopes.spanOf(knob))),
  }));
  type Option = (typeof options)[number];

  const moved = ({ setting, misses }: Plan, option: Option, value: number): Plan => {
    const move = value - valueIn(setting, option.knob);
    const next = withMoves(setting, [[option.knob, value]]);
    const expected = misses.map((miss, at) => miss + option.slopes[at]! * move);
    return { setting: next, misses: expected, cost: costOf(next, standings, expected) };
  };
  const bestValue = ({ setting, misses }: Plan, option: Option): number => {
    const now = valueIn(setting, option.knob);
    let [best, least] = [now, Infinity];
    for (const value of option.notches) {
      let cost = moveCost(option.knob, value);
      for (let at = 0; at < misses.length; at++) {
        cost += missCost(standings[at]!, misses[at]! + option.slopes[at]! * (value - now));
      }
      if (cost < least) [best, least] = [value, cost];
    }
    return best;
  };
  const descend = (start: Plan, allowed: Option[]): Plan => {
    let current = start;
    for (let step = 0; step < mostSteps; step++) {
      const tries = allowed.map((option) => moved(current, option, bestValue(current, option)));
      const best = tries.reduce((a, b) => (b.cost < a.cost - 1e-3 ? b : a), current);
      if (best === current) break;
      current = best;
    }
    return current;
  };

  const misses = standings.map(({ miss }) => miss);
  let best = descend({ setting: from, misses, cost: costOf(from, standings) }, options);
  for (const option of options) {
    if (!best.setting.has(option.knob) || !option.notches.includes(option.knob.origin)) continue;
    const others = options.filter((other) => other !== option);
    const without = descend(moved(best, option, option.knob.origin), others);
    if (without.cost < best.cost - 1e-3) best = without;
  }
  return best;
}
