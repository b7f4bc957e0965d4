import { total } from '../shared/total.ts';
import type { Knob } from './knobs.ts';
import { movedKnobs, scaleOf, type Setting, valueIn } from './setting.ts';
import type { Standing } from './standing.ts';

/** A linear model of the game: how far each edge's miss moves for one unit of each knob. */
export class Slopes {
  readonly #byKnob = new Map<Knob, Map<string, number>>();
  readonly #spans = new Map<Knob, number>();

  /** The knobs that are known to move something. */
  get knobs(): Knob[] {
    return [...this.#byKnob].filter(([, slopes]) => [...slopes.values()].some(Boolean)).map(([knob]) => knob);
  }

  has(knob: Knob, { key }: Standing): boolean {
    return this.#byKnob.get(knob)?.has(key) ?? false;
  }

  of(knob: Knob, { key }: Standing): number {
    return this.#byKnob.get(knob)?.get(key) ?? 0;
  }

  /** How far the knob was moved to measure it. */
  spanOf(knob: Knob): number {
    return this.#spans.get(knob) ?? 0.15 * scaleOf(knob);
  }

  /** Records that moving the knob by `move` moved the miss by `effect`. */
  learn(knob: Knob, standing: Standing, effect: number, move: number): void {
    this.#set(knob, standing, effect && effect / move);
    if (effect !== 0) this.#spans.set(knob, Math.max(this.#spans.get(knob) ?? 0, Math.abs(move)));
  }

  /**
   * Broyden's secant update: what the model got wrong about a move is shared among the knobs by the part that each
   * was thought to play. A move that is small beside the noise teaches little.
   */
  correct(from: Setting, to: Setting, before: readonly Standing[], after: readonly Standing[]): void {
    const knobs = movedKnobs(from, to);
    const moves = knobs.map((knob) => valueIn(to, knob) - valueIn(from, knob));
    for (const standing of before) {
      const now = after.find(({ key }) => key === standing.key);
      if (!now) continue;
      const parts = knobs.map((knob, at) => this.of(knob, standing) * moves[at]!);
      const [expected, seen] = [total(parts), now.miss - standing.miss];
      const signal = Math.max(expected ** 2, seen ** 2);
      const noise = 3 * (standing.error ** 2 + now.error ** 2);
      const isForeseen = parts.some(Boolean);
      if (signal === 0 || (!isForeseen && signal < noise)) continue;
      const weights = isForeseen
        ? parts.map((part) => part ** 2)
        : knobs.map((knob, at) => (moves[at]! / scaleOf(knob)) ** 2);
      const weight = total(weights);
      const surprise = ((seen - expected) * signal) / (signal + noise);
      for (const [at, knob] of knobs.entries()) {
        if (weights[at]) this.#set(knob, standing, (parts[at]! + (surprise * weights[at]) / weight) / moves[at]!);
      }
    }
  }

  #set(knob: Knob, { key }: Standing, slope: number): void {
    this.#byKnob.set(knob, (this.#byKnob.get(knob) ?? new Map<string, number>()).set(key, slope));
  }
}
