import { neighbours } from './moves.ts';
import { type Axis, type Point, startOf } from './space.ts';
import { keyOf, playAlike, type Trials } from './trials.ts';

const [fewestRuns, mostRuns] = [16, 128];
const mostProbes = 4;

/** Puts back each param that drifted without changing a run, and names the params of which no value does. */
export async function tidy(
  axes: readonly Axis[],
  trials: Trials,
  found: Point,
  allowance: number,
): Promise<{ best: Point; idle: boolean[] }> {
  const start = startOf(axes);
  const probesOf = (point: Point, at: number): Point[] => {
    const probes = neighbours(axes, point, 1).filter((other) => other[at] !== point[at]);
    return probes.length > mostProbes ? [] : probes;
  };
  const plays = axes.reduce((sum, _, at) => sum + 1 + probesOf(found, at).length, 2);
  const runs = Math.min(mostRuns, Math.floor(allowance / plays));
  const areAlike = async (points: Point[]): Promise<boolean> => {
    const [first, ...others] = await trials.read(points, runs);
    const isWhole = first !== undefined && others.length === points.length - 1;
    return isWhole && others.every((other) => playAlike(first, other));
  };
  // Equal runs prove nothing when they are too few to show even the gain that the climb saw.
  if (runs < fewestRuns || (keyOf(found) !== keyOf(start) && (await areAlike([found, start])))) {
    return { best: found, idle: axes.map(() => false) };
  }

  let best = found;
  const idle: boolean[] = [];
  for (const [at, { own }] of axes.entries()) {
    const probes = probesOf(best, at);
    const back = best.with(at, start[at]!);
    idle.push(probes.length > 0 && (await areAlike([best, back, ...probes])));
    const isAllowed = start[at]! >= 0 || own === undefined || idle[at];
    if (isAllowed && (await areAlike([best, back]))) best = back;
  }
  return { best, idle };
}
