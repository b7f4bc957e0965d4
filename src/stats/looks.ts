/** The run counts at which a band is looked at: 16, then 15% more each time, in whole units, ending at `most`. */
export function* looks(most: number, unit = 1): Generator<number> {
  for (let runs = 16; ; runs *= 1.15) {
    runs = Math.min(most, Math.ceil(runs / unit - 1e-9) * unit);
    yield runs;
    if (runs === most) return;
  }
}

/** About how many runs give `evidence` for a mean that lies `distance` from the value under test. */
export function runsFor(distance: number, spread: number, evidence: number): number {
  // A mixture of bets earns about a quarter of what its best bet would alone.
  return distance > 0 ? (2 * Math.log(4 * evidence) * spread ** 2) / distance ** 2 : Infinity;
}
