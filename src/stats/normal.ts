const seriesLimit = 3;

function logDensity(z: number): number {
  return -(z * z + Math.log(2 * Math.PI)) / 2;
}

/** Mills' ratio: the upper tail over the density, for z ≥ 0. A series near the centre, a continued fraction beyond. */
function millsRatio(z: number): number {
  if (z < seriesLimit) {
    let sum = 0;
    for (let term = z, k = 3; sum + term !== sum; term *= (z * z) / k, k += 2) sum += term;
    return 0.5 / Math.exp(logDensity(z)) - sum;
  }
  let fraction = z;
  for (let k = 80; k > 0; k--) fraction = z + k / fraction;
  return 1 / fraction;
}

/** The z below which a share `p` of the standard normal distribution lies. */
export function normalQuantile(p: number): number {
  if (p <= 0) return -Infinity;
  if (p >= 1) return Infinity;
  if (p === 0.5) return 0;
  // The log of the tail is concave, so Newton's method closes in from this upper bound without overshooting.
  const logTail = Math.log(Math.min(p, 1 - p));
  let z = Math.sqrt(-2 * logTail);
  for (let step = Infinity, i = 0; Math.abs(step) > 1e-12 && i < 50; i++) {
    const ratio = millsRatio(z);
    step = (logDensity(z) + Math.log(ratio) - logTail) * ratio;
    z += step;
  }
  return p < 0.5 ? -z : z;
}
