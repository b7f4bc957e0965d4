import { Fault } from '../shared/fault.ts';
import { entryOf } from './influence.ts';
import type { Knob } from './knobs.ts';
import { missesCost, plan } from './plan.ts';
import { clearSize, type Position, probe, probeValue, refusal } from './probe.ts';
import { movedKnobs, notchAt, valueIn } from './setting.ts';
import { sift } from './sift.ts';
import type { Slopes } from './slopes.ts';
import { isNeedy, type Standing } from './standing.ts';
import type { Workshop } from './workshop.ts';

const fewSuspects = 4;
/** With this many local repairs in a plan, one shared value may explain them all. */
const manyLocal = 3;

/** Measures slopes, likeliest knobs first, and stops as soon as they promise a repair. */
export class Screen {
  readonly #needy: Standing[];

  /** `share` is how far to probe, as a signed share of a knob's size. */
  constructor(
    private readonly shop: Workshop,
    private readonly knobs: readonly Knob[],
    private readonly slopes: Slopes,
    private readonly at: Position,
    private readonly share: number,
  ) {
    this.#needy = at.standings.filter(isNeedy);
  }

  async run(): Promise<void> {
    const { setting } = this.at;
    const { influence } = this.shop;
    // The change itself, and what the search has moved already, are the likeliest to matter.
    const suspects = this.#unknown().filter((knob) => knob.base !== undefined || setting.has(knob));
    if (suspects.length <= fewSuspects) for (const knob of suspects) await this.#probeAlone(knob);
    else await this.#sift(suspects.filter((knob) => !this.#ownStanding(knob)));
    while (!this.#promises() && (await this.#probeEntries()));
    // A band that is only near its edge is not worth a search of every knob, until a confirmation says that it is.
    if (!this.#needy.some(({ miss, watched }) => miss > 0 || watched.setbacks > 0)) return;
    const shared = this.#unknown().filter((knob) => influence.ownerOf(knob) === undefined);
    if (movedKnobs(setting, this.#plan().setting).length >= manyLocal) await this.#sift(shared);
    while (!this.#promises() && (await this.#sift(this.#unknown())));
  }

  #plan(): ReturnType<typeof plan> {
    return plan(this.at.setting, this.at.standings, this.slopes, Infinity);
  }

  #promises(): boolean {
    if (this.#needy.length === 0) return true;
    const { standings } = this.at;
    const { misses } = this.#plan();
    const isSolved = standings.every(({ miss, depth, watched }, at) =>
      miss > 0 || watched.setbacks > 0 ? !isNeedy({ miss: misses[at]!, depth }) : misses[at]! <= 0,
    );
    // Far from a band its slope is too flat, so most of the way is promise enough.
    return isSolved || missesCost(standings, misses) < 0.03 * missesCost(standings);
  }

  /** The knobs that might serve a band in need, and have not been measured on it. */
  #unknown(): Knob[] {
    return this.knobs.filter((knob) =>
      this.#needy.some((each) => !this.slopes.has(knob, each) && this.shop.influence.serves(knob, each.watched.band)),
    );
  }

  #ownStanding(knob: Knob): Standing | undefined {
    const owner = this.shop.influence.ownerOf(knob);
    if (owner === undefined) return undefined;
    return this.#needy.find((each) => entryOf(each.watched.band) === owner && !this.slopes.has(knob, each));
  }

  #valueFor(knob: Knob): number {
    const { base, min, max } = knob;
    const back = base === undefined || (base >= min && base <= max) ? base : notchAt(knob, base);
    if (back !== undefined && !this.at.setting.has(knob) && back !== knob.origin && this.share === firstShare)
      return back;
    // More is most often stronger, and a win rate has more room towards the middle.
    const isTooStrong = this.#ownStanding(knob)?.edge === 'max';
    return probeValue(knob, this.at.setting, isTooStrong ? -this.share : this.share);
  }

  async #probeAlone(knob: Knob): Promise<void> {
    const { setting } = this.at;
    // A slope that moves have corrected is better than a new probe's.
    const standings = this.at.standings.filter((standing) => !this.slopes.has(knob, standing));
    const moves = new Map([[knob, this.#valueFor(knob)]]);
    const move = moves.get(knob)! - valueIn(setting, knob);
    const shifts = move === 0 ? [] : await probe(this.shop, setting, moves, standings);
    if (shifts instanceof Fault) this.shop.remark(refusal(moves, shifts));
    for (const [at, standing] of standings.entries()) {
      const shift = shifts instanceof Fault ? undefined : shifts[at];
      this.slopes.learn(knob, standing, shift ? clearSize(shift) : 0, move);
    }
  }

  async #sift(knobs: Knob[]): Promise<boolean> {
    const { shop, slopes } = this;
    await sift(knobs, this.#needy, {
      probeGroup: (group) =>
        probe(shop, this.at.setting, new Map(group.map((knob) => [knob, this.#valueFor(knob)])), this.#needy),
      probeAlone: async (knob) => {
        await this.#probeAlone(knob);
        const move = this.#valueFor(knob) - valueIn(this.at.setting, knob);
        return this.#needy.map((standing) => ({ size: slopes.of(knob, standing) * move, error: 0 }));
      },
      dismiss: (knob) => {
        for (const standing of this.#needy) if (!slopes.has(knob, standing)) slopes.learn(knob, standing, 0, 1);
      },
    });
    return knobs.length > 0;
  }

  /** Probes up to two of its own knobs for every entry in need, with one copy for many entries. */
  async #probeEntries(): Promise<boolean> {
    const { influence } = this.shop;
    let found = false;
    for (let turn = 0; turn < 2; turn++) {
      const own = this.#unknown().filter((knob) => this.#ownStanding(knob));
      const ranked = own.toSorted((a, b) => Number(b.base !== undefined) - Number(a.base !== undefined));
      const picks = [...new Map(ranked.reverse().map((knob) => [influence.ownerOf(knob), knob])).values()];
      // If every entry moved at once, nothing would be left to measure them against.
      const most = Math.floor(influence.entries.length / 2);
      for (let from = 0; from < picks.length; from += most) await this.#probeTogether(picks.slice(from, from + most));
      found ||= picks.length > 0;
    }
    return found;
  }

  /** What one entry gains, its n − 1 opponents lose between them. That tells each knob's own effect from the others'. */
  async #probeTogether(knobs: Knob[]): Promise<void> {
    const { setting, standings } = this.at;
    const { influence } = this.shop;
    const moves = new Map(knobs.map((knob) => [knob, this.#valueFor(knob)]));
    const own = knobs.map((knob) => this.#ownStanding(knob)!);
    const shifts = await probe(this.shop, setting, moves, own);
    if (shifts instanceof Fault) {
      for (const knob of knobs) await this.#probeAlone(knob);
      return;
    }
    const upward = ({ edge }: Standing): number => (edge === 'max' || edge === 'maxRise' ? 1 : -1);
    const rises = shifts.map(({ size }, at) => size * upward(own[at]!));
    const count = influence.entries.length;
    const total = (rises.reduce((sum, rise) => sum + rise, 0) * (count - 1)) / (count - knobs.length);
    for (const [at, knob] of knobs.entries()) {
      const move = moves.get(knob)! - valueIn(setting, knob);
      const gain = move && clearSize({ size: (rises[at]! * (count - 1) + total) / count, error: shifts[at]!.error });
      for (const standing of standings) {
        const entry = entryOf(standing.watched.band);
        const rise = entry === influence.ownerOf(knob) ? gain : -gain / (count - 1);
        if (entry !== undefined) this.slopes.learn(knob, standing, rise * upward(standing), move);
      }
    }
  }
}

const firstShare = 0.15;
/** When the search is stuck, it measures afresh with the next of these. The last two go to the ends of each range. */
export const probeShares = [firstShare, -0.35, 1e6, -1e6];
