import type { Tree } from '../bands/band.ts';
import { figureOf } from '../bands/describe.ts';
import type { Judged } from '../bands/judge.ts';
import { entryOf, nashGap } from './influence.ts';
import type { Effect } from './result.ts';
import { editsOf, type Setting } from './setting.ts';
import { wholeRuns } from './standing.ts';
import type { Workshop } from './workshop.ts';

/** With more knobs than this, playing every band for each would cost more than the search did. */
const mostWithSideEffects = 6;
const goalRuns = 400;
const sideRuns = { least: 100, most: 400 };

export interface Effects {
  effects: Effect[];
  sideEffects?: Effect[];
}

async function effectOn(
  { settled, result }: Judged,
  from: Tree,
  to: Tree,
  runs: number,
): Promise<Effect & { isClear: boolean }> {
  const { gauge } = settled.band;
  const [before, after] = await Promise.all([gauge.read(from, runs), gauge.read(to, runs)]);
  const paired = await gauge.change?.(to, from, runs);
  const change = paired ? figureOf(paired) : { estimate: after.sample.estimate - before.sample.estimate, runs };
  const { interval: [low, high] = [-Infinity, Infinity] } = figureOf(before.sample);
  const error = paired && (paired.against('max', 0).spread / Math.sqrt(paired.count) || 0);
  const isClear =
    error === undefined
      ? after.sample.estimate < low || after.sample.estimate > high
      : Math.abs(change.estimate) > 3 * error;
  return { band: result.id, title: result.title, share: result.share, change, isClear };
}

/** Plays each knob alone beside the tree under repair, on the survey's seeds, whose runs are known already. */
export async function* effectsOf(
  shop: Workshop,
  setting: Setting,
  survey: readonly Judged[],
  goals: ReadonlySet<string>,
): AsyncGenerator<[address: string, effects: Effects]> {
  const { influence } = shop;
  const from = await shop.copy([]);
  const withSides = setting.size <= mostWithSideEffects;
  for (const [knob, value] of setting) {
    const to = await shop.copy(editsOf(new Map([[knob, value]])));
    const owner = influence.ownerOf(knob);
    const measured = await Promise.all(
      survey.map(async (judged) => {
        const { band, runs } = judged.settled;
        const isOwn = owner !== undefined && entryOf(band) === owner;
        const isAimed = isOwn || (goals.has(band.id) && influence.serves(knob, band) && band.id !== nashGap);
        if (!(isAimed ? withSides || isOwn || owner === undefined : withSides && influence.reaches(knob, band)))
          return [];
        const asked = isAimed ? goalRuns : Math.max(sideRuns.least, Math.min(sideRuns.most, runs));
        const { isClear, ...effect } = await effectOn(judged, from, to, wholeRuns(band, asked, shop.maxRuns));
        const { estimate } = effect.change;
        const isShown = isOwn || isClear || (isAimed && estimate !== 0);
        return Number.isFinite(estimate) && isShown ? [{ effect, isAimed }] : [];
      }),
    );
    const pick = (aimed: boolean): Effect[] =>
      measured
        .flat()
        .filter(({ isAimed }) => isAimed === aimed)
        .map(({ effect }) => effect);
    yield [knob.address, { effects: pick(true), sideEffects: withSides ? pick(false) : undefined }];
  }
}
