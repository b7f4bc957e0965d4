import {
  diagonals,
  type Dice,
  everyPoint,
  homeOf,
  isFinest,
  mixesIn,
  neighbours,
  onward,
  scattered,
  shuffled,
} from './moves.ts';
import { capacity, race } from './race.ts';
import { type Axis, type Point, startOf } from './space.ts';
import { keyOf, type Standing, type Trials } from './trials.ts';

/** Shares of the climb's budget: the first look around, each step, and the race between the peaks. */
const [scouting, stepping, final] = [0.25, 1 / 16, 0.2];
const firstStride = 0.25;
const mostClimbs = 4;
const usualFirstRuns = 8;
const leastAllowance = 32;

export interface Climbing {
  axes: readonly Axis[];
  trials: Trials;
  dice: Dice;
  budget: number;
  /** The most runs that one mix is given. */
  mostRuns: number;
}

/** Races every mix if there are few. Otherwise looks over the whole space, climbs from its best spots and races the peaks. */
export async function climb(climbing: Climbing): Promise<{ best: Point; settled: boolean }> {
  const { axes, trials, dice, budget, mostRuns } = climbing;
  const [start, home] = [startOf(axes), homeOf(axes)];
  const limit = trials.spent + budget;
  if (mixesIn(axes) < capacity(budget, 4 * usualFirstRuns)) {
    const { order } = await race(trials, start, everyPoint(axes), { allowance: budget, mostRuns });
    return { best: order[0]!, settled: true };
  }

  const allowance = budget * scouting;
  const room = capacity(allowance, usualFirstRuns);
  // Exploits tend to sit at the end of a range.
  const ends = shuffled(neighbours(axes, home, 1), dice, 0).slice(0, Math.ceil(room / 2));
  const scouts = [...ends, ...scattered(axes, Math.max(2, room - ends.length - 1), dice)];
  const { order } = await race(trials, home, scouts, { allowance, mostRuns });

  const peaks: Peak[] = [];
  const origins = new Map([order[0]!, home, ...order].map((point) => [keyOf(point), point]));
  for (const origin of [...origins.values()].slice(0, mostClimbs)) {
    peaks.push(await ascend(climbing, origin, limit - budget * final));
    if (!peaks.at(-1)?.settled) break;
  }
  const finalists = [...peaks.map(({ point }) => point), ...peaks.flatMap(({ rivals }) => rivals)];
  const raced = await race(trials, start, finalists, { allowance: limit - trials.spent, mostRuns });
  const best = raced.order[0]!;
  const own = peaks.find(({ point }) => keyOf(point) === keyOf(best)) ?? peaks[0];
  return { best, settled: own?.settled === true };
}

interface Peak {
  point: Point;
  /** Neighbours that it could not be told from. */
  rivals: Point[];
  settled: boolean;
}

/** A pattern search: moves while a neighbour is ahead, halves its stride when none is, and then tries longer shots. */
async function ascend({ axes, trials, dice, budget, mostRuns }: Climbing, from: Point, limit: number): Promise<Peak> {
  const visited = new Set([keyOf(from)]);
  const peak: Peak = { point: from, rivals: [], settled: false };
  let stride = firstStride;
  let longShots: Point[] | undefined;
  let leaps: Point[] = [];
  for (let step = 1; longShots?.length !== 0; step++) {
    const { point } = peak;
    const allowance = Math.min(Math.max(leastAllowance, budget * stepping), limit - trials.spent);
    if (allowance < leastAllowance) break;
    const around =
      longShots?.splice(0, capacity(allowance, usualFirstRuns)) ??
      shuffled(neighbours(axes, point, stride), dice, step);
    const fresh = [...leaps, ...around].filter((other) => !visited.has(keyOf(other)));
    const { order, lead, firstRound } = await race(trials, point, fresh, { allowance, mostRuns });
    const winner = order[0]!;
    leaps = [];
    if (lead > 1) {
      visited.add(keyOf(winner));
      leaps = [combined(trials, point, winner, firstRound), onward(axes, point, winner)];
      Object.assign(peak, { point: winner, rivals: [point], settled: false });
      longShots = undefined;
      continue;
    }
    peak.rivals = [...order.filter((other) => keyOf(other) !== keyOf(point)).slice(0, 1), ...peak.rivals].slice(0, 3);
    peak.settled = isFinest(axes, stride);
    if (!peak.settled) stride /= 2;
    else longShots ??= shuffled([...diagonals(axes, point, stride), ...neighbours(axes, point, 1)], dice, step);
  }
  return peak;
}

/** The winner with every other promising move made as well, so that many params need not take turns. */
function combined(trials: Trials, from: Point, winner: Point, standings: readonly Standing[]): Point {
  const held = standings.find(({ point }) => keyOf(point) === keyOf(from));
  const gains = standings.filter((standing) => held && trials.lead(standing, held) > 1);
  const moves = [winner, ...gains.sort((a, b) => b.score - a.score).map(({ point }) => point)];
  return from.map((index, axis) => moves.find((move) => move[axis] !== index)?.[axis] ?? index);
}
