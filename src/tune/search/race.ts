import type { Point } from './space.ts';
import { keyOf, playAlike, type Standing, type Trials } from './trials.ts';

const [fewestFirstRuns, mostFirstRuns] = [4, 32];
const clearLead = 2.5;
/** With fewer runs, a clear lead or a run-for-run tie is too often luck. */
const [runsForLead, runsForTie] = [16, 128];

export interface Raced {
  /** The winner first, then the others by how long they lasted. */
  order: Point[];
  /** The winner's lead over the holder, in standard errors. */
  lead: number;
  /** Every entrant on the first few runs. */
  firstRound: Standing[];
}

const roundsFor = (entrants: number): number => Math.max(1, Math.ceil(Math.log2(entrants)));

/** How many entrants can each be given `runs` in the first round. */
export function capacity(allowance: number, runs: number): number {
  let entrants = 2;
  while ((entrants + 1) * runs * roundsFor(entrants + 1) <= allowance) entrants++;
  return entrants;
}

/**
 * Successive halving (Karnin, Koren and Somekh, "Almost optimal exploration in multi-armed bandits") on paired seeds,
 * which also drops whoever is clearly behind. The holder wins ties, and is never dropped to save runs.
 */
export async function race(
  trials: Trials,
  holder: Point,
  challengers: readonly Point[],
  { allowance, mostRuns }: { allowance: number; mostRuns: number },
): Promise<Raced> {
  const limit = trials.spent + allowance;
  const distinct = [...new Map([holder, ...challengers].map((point) => [keyOf(point), point])).values()];
  let alive = distinct.slice(0, Math.floor(allowance / fewestFirstRuns));
  const share = Math.floor(allowance / alive.length / roundsFor(alive.length));
  let runs = Math.min(mostRuns, mostFirstRuns, Math.max(fewestFirstRuns, share));
  const raced: Raced = { order: [holder], lead: 0, firstRound: [] };
  const isHolder = ({ point }: Standing): boolean => keyOf(point) === keyOf(holder);

  while (alive.length > 1) {
    const standings = await trials.read(alive, runs);
    if (raced.firstRound.length === 0) raced.firstRound = standings;
    const ranked = standings.toSorted((a, b) => b.score - a.score || Number(isHolder(b)) - Number(isHolder(a)));
    const [leader] = ranked;
    if (!leader) break;
    const held = ranked.find(isHolder);
    const points = ranked.map(({ point }) => point);
    raced.order = [...points, ...raced.order.filter((point) => !points.some((other) => keyOf(other) === keyOf(point)))];
    raced.lead = held ? trials.lead(leader, held) : Infinity;

    const contenders = ranked.filter(
      (standing, rank) =>
        !(runs >= runsForLead && trials.lead(leader, standing) > clearLead) &&
        !(runs >= runsForTie && ranked.slice(0, rank).some((ahead) => playAlike(ahead, standing))),
    );
    if (runs >= mostRuns) break;
    runs = Math.min(mostRuns, 2 * runs);
    alive = [];
    for (let kept = contenders.length; kept > 0 && alive.length === 0; kept--) {
      const next = contenders.filter((standing, rank) => rank < kept || isHolder(standing)).map(({ point }) => point);
      if (trials.cost(next, runs) * roundsFor(next.length) <= limit - trials.spent) alive = next;
    }
  }
  return raced;
}
