/**
 * Wilson's score interval for a rate, `z` standard deviations wide on each side. It is a fixed-sample interval, so it
 * describes and never decides a band. Half successes (draws) only make it wider than it need be.
 */
export function wilson(successes: number, n: number, z: number): [number, number] {
  if (n <= 0) return [0, 1];
  const centre = (successes + (z * z) / 2) / (n + z * z);
  const half = (z * Math.sqrt(Math.max(0, (successes * (n - successes)) / n) + (z * z) / 4)) / (n + z * z);
  return [successes <= 0 ? 0 : centre - half, successes >= n ? 1 : centre + half];
}
