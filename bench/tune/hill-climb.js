// The baseline: what a team writes for itself.

/** The fewest runs that tell a 45–55% band from its neighbours: a standard error of 2.5 points. */
const sample = { runs: 400, seed: 1 };
const notch = 0.05;

/**
 * Takes each knob in turn, moves it 5% up or down, plays every band on the same fixed seeds, and goes on in that
 * direction while the misses shrink. It stops when every estimate is inside, when no knob helps, or after `most` runs.
 */
export async function hillClimb(example, start, knobs, most) {
  let runs = 0;
  const missOf = async (values) => {
    const { bands, played } = await example.evaluate(values, sample);
    runs += played;
    return bands.reduce((sum, { miss }) => sum + miss, 0);
  };
  let values = start;
  let least = await missOf(values);
  for (let improved = true; improved;) {
    improved = false;
    for (const { address, origin, min, max, step } of knobs) {
      for (const way of [1, -1]) {
        const before = least;
        for (;;) {
          if (least === 0 || runs >= most) return { runs, end: least === 0 ? 'inside' : 'stopped' };
          const value = values.get(address) ?? origin;
          const moved = Math.min(
            max,
            Math.max(min, value + way * step * Math.max(1, Math.round((notch * value) / step))),
          );
          if (moved === value) break;
          const next = new Map(values).set(address, moved);
          const miss = await missOf(next);
          if (miss >= least) break;
          [values, least, improved] = [next, miss, true];
        }
        if (least < before) break;
      }
    }
  }
  return { runs, end: 'stuck' };
}
