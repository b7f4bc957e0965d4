import type { Band } from '../bands/band.ts';
import { figureOf } from '../bands/describe.ts';
import type { Judged } from '../bands/judge.ts';
import { seedsOf } from '../bands/seeds.ts';
import type { RoundBand } from './result.ts';
import { editsOf, type Setting } from './setting.ts';
import type { Standing } from './standing.ts';
import type { Workshop } from './workshop.ts';

const greenRounds = 3;

/** Out for sure, or undecided with its estimate on the wrong side. */
export function isOut({ settled, result }: Judged): boolean {
  if (result.status !== 'undecided') return result.status === 'broken' || result.status === 'inherited';
  return result.estimate === null || settled.limits.some(({ margin }) => margin.miss > 0);
}

/** So near an edge that all the runs could not settle it. On the next seed it may well be outside. */
function isOnEdge({ settled: { status, limit, coarse = [] } }: Judged): boolean {
  const open = status === 'undecided' && limit ? [limit] : coarse;
  return open.some(({ cleanRuns, margin, tolerance }) => cleanRuns === undefined && margin.miss > -tolerance / 3);
}

export function judgedBands(judged: readonly Judged[]): RoundBand[] {
  return judged.flatMap(({ result: { id, title, share, status, estimate, interval, runs } }) =>
    estimate === null ? [] : [{ id, title, share, status, estimate, interval, runs }],
  );
}

export function measuredBands(standings: readonly Standing[]): RoundBand[] {
  return [...new Map(standings.map((each) => [each.watched, each])).values()].flatMap(({ watched, reading }) => {
    if (Number.isNaN(reading.sample.estimate)) return [];
    const { id, title } = watched.band;
    const isPast = standings.some((each) => each.watched === watched && each.miss > 0);
    return [{ id, title, share: reading.isShare, status: isPast ? 'broken' : 'holds', ...figureOf(reading.sample) }];
  });
}

/** Judges a setting as `check` would, on seeds that have never been used, until it is red or three times green. */
export class Confirmer {
  readonly #fresh: (index: number) => number;
  #used = 0;

  /** `seed` is the survey's. */
  constructor(
    private readonly shop: Workshop,
    private readonly seed: number,
  ) {
    this.#fresh = seedsOf(seed, 'tune', 'confirmation');
  }

  /** `goals` must hold, and the bands in `excused` may stay out. Any other may be inherited, but not broken. */
  async confirm(
    setting: Setting,
    goals: ReadonlySet<string>,
    excused: ReadonlySet<string>,
  ): Promise<{ failed: Judged[]; judged: Judged[]; seeds: number[] }> {
    const { shop } = this;
    const tree = await shop.copy(editsOf(setting));
    const isTouched = (band: Band): boolean =>
      goals.has(band.id) || [...setting.keys(), ...shop.given].some((knob) => shop.influence.reaches(knob, band));
    // The others keep the survey's seed, so that their runs come from the store and its replays test the declaration.
    const surveyed = shop.bandsOn(this.seed);
    const seeds: number[] = [];
    for (;;) {
      const seed = this.#fresh(this.#used++);
      const fresh = new Map(shop.bandsOn(seed).map((band) => [band.id, band]));
      const bands = surveyed.map((band) => (isTouched(band) ? fresh.get(band.id)! : band));
      const judged = await shop.judge(bands, tree);
      const failed = judged.filter((each) => {
        const { id, status } = each.result;
        if (goals.has(id) && isOnEdge(each)) return true;
        return isOut(each) && !excused.has(id) && (status !== 'inherited' || goals.has(id));
      });
      const outcome = failed.length > 0 ? 'red' : 'green';
      await shop.record(
        { kind: 'confirmation', seed, moves: [], outcome, bands: judgedBands(judged) },
        setting,
        judged,
      );
      seeds.push(seed);
      if (failed.length > 0 || seeds.length === greenRounds) return { failed, judged, seeds };
    }
  }
}
