import type { Tree } from '../bands/band.ts';
import { attempt } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import type { Knob } from './knobs.ts';
import { editsOf, notchAt, scaleOf, type Setting, valueIn, withMoves } from './setting.ts';
import { type Standing, standingsAt, type Watched, wholeRuns } from './standing.ts';
import type { Workshop } from './workshop.ts';

const playtestRuns = 200;
const arenaRuns = 300;

/** How one edge's miss moved. */
export interface Shift {
  size: number;
  error: number;
}

/** Where the search stands, from which probes set out. */
export interface Position {
  setting: Setting;
  standings: Standing[];
}

/** A shift that chance could well have given counts as none. */
export function clearSize({ size, error }: Shift): number {
  return Math.abs(size) > 1.7 * error ? size : 0;
}

/** The value to probe a knob at: a share of its size away, and the other way if its range leaves no room. */
export function probeValue(knob: Knob, setting: Setting, share: number): number {
  const from = valueIn(setting, knob);
  const distance = Math.max(knob.step, Math.min(knob.max - knob.min, Math.abs(share) * scaleOf(knob)));
  const [ahead = from, behind = from] = [1, -1].map((way) => notchAt(knob, from + way * Math.sign(share) * distance));
  return Math.abs(ahead - from) >= Math.abs(behind - from) / 3 ? ahead : behind;
}

async function shiftsOf(shop: Workshop, watched: Watched, from: Tree, to: Tree): Promise<[string, Shift][]> {
  const { band } = watched;
  const runs = wholeRuns(band, (band.gauge.unit > 1 ? arenaRuns : playtestRuns) * (1 + watched.setbacks), shop.maxRuns);
  const [before = [], after = []] = await Promise.all([from, to].map((tree) => standingsAt(shop, watched, tree, runs)));
  const paired = await band.gauge.change?.(to, from, runs);
  const pairedError = paired && paired.against('max', 0).spread / Math.sqrt(paired.count);
  return before.map(({ key, miss, error }) => {
    const size = (after.find((standing) => standing.key === key)?.miss ?? miss) - miss;
    return [key, { size, error: (pairedError ?? error) || 0 }];
  });
}

/** Plays one copy with these moves on paired seeds, and gives a shift for each of `standings`. */
export async function probe(
  shop: Workshop,
  setting: Setting,
  moves: Setting,
  standings: readonly Standing[],
): Promise<Shift[] | Fault> {
  const from = await shop.copy(editsOf(setting));
  return attempt(async () => {
    const to = await shop.copy(editsOf(withMoves(setting, moves)));
    const reached = [...new Set(standings.map(({ watched }) => watched))].filter(({ band }) =>
      [...moves.keys()].some((knob) => shop.influence.reaches(knob, band)),
    );
    const shifts = new Map((await Promise.all(reached.map((watched) => shiftsOf(shop, watched, from, to)))).flat());
    return standings.map(({ key }) => shifts.get(key) ?? { size: 0, error: 0 });
  });
}

export function refusal(moves: Setting, fault: Fault): string {
  const values = [...moves].map(([{ address }, value]) => `${address}=${value}`);
  return `${values.slice(0, 3).join(', ')}${values.length > 3 ? ' and more' : ''} could not be played. ${fault.problems[0]?.message}`;
}
