import type { Knob } from './knobs.ts';
import type { Move } from './result.ts';

/** The knobs that are not at their origin, with their values. */
export type Setting = ReadonlyMap<Knob, number>;

export const valueIn = (setting: Setting, knob: Knob): number => setting.get(knob) ?? knob.origin;

export function withMoves(setting: Setting, moves: Iterable<readonly [Knob, number]>): Setting {
  return new Map([...new Map([...setting, ...moves])].filter(([knob, value]) => value !== knob.origin));
}

export function movedKnobs(from: Setting, to: Setting): Knob[] {
  return [...new Set([...from.keys(), ...to.keys()])].filter((knob) => valueIn(from, knob) !== valueIn(to, knob));
}

export function movesBetween(from: Setting, to: Setting): Move[] {
  return movedKnobs(from, to).map((knob) => ({
    address: knob.address,
    before: valueIn(from, knob),
    after: valueIn(to, knob),
  }));
}

export function editsOf(setting: Setting): { address: string; value: number }[] {
  return [...setting].map(([{ address }, value]) => ({ address, value }));
}

/** What a move is measured against to call it large or small. */
export function scaleOf({ origin, base = 0, min, max, step }: Knob): number {
  return Math.max(Math.abs(origin) || Math.abs(base) || (max - min) / 2, step);
}

/** The knob's nearest round value in range, or its origin if the range has none. */
export function notchAt({ anchor, step, min, max, origin }: Knob, value: number): number {
  const [low, high] = [Math.ceil((min - anchor) / step - 1e-9), Math.floor((max - anchor) / step + 1e-9)];
  if (low > high) return origin;
  const steps = Math.max(low, Math.min(high, Math.round((value - anchor) / step)));
  // Sums of tenths leave float noise, so only the decimals that the step and the anchor have are kept.
  return Number((anchor + steps * step).toFixed(Math.max(decimalsOf(anchor), decimalsOf(step)))) + 0;
}

function decimalsOf(value: number): number {
  const [digits = '', power] = value.toExponential().split('e');
  return Math.max(0, Math.min(100, (digits.split('.')[1]?.length ?? 0) - Number(power)));
}
