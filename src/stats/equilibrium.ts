type Matrix = readonly Float64Array[];

/** The weight on exploitability at which the search ends. Beyond it, rounding would swamp the entropy term. */
const finalWeight = 1e9;
const maxStepsPerWeight = 60;

/**
 * Maximum-entropy Nash averaging (Balduzzi et al., "Re-evaluating Evaluation"): of all the mixes of entries that no
 * entry beats, the most even one. `winRates[i][j]` is how often i beats j. Shares are good to about 0.001.
 *
 * With A the table of advantages, it minimises  t·e + w·Σ p log p  over mixes p with A·p ≤ e, by a log barrier and
 * Newton's method. As t grows, w = √t grows more slowly: being unbeaten comes first, and entropy breaks the ties.
 */
export function equilibrium(winRates: readonly (readonly number[])[]): number[] {
  const n = winRates.length;
  const raw = winRates.map((row, i) => Float64Array.from(row, (rate, j) => rate - winRates[j]![i]!));
  const largest = raw.reduce((most, row) => Math.max(most, ...row), 0);
  if (largest === 0) return winRates.map(() => 1 / n);
  // A point is the mix followed by e, so that each row of `limits` times the point is that entry's slack, e − (A·p)ᵢ.
  const limits = raw.map((row) => Float64Array.of(...row.map((advantage) => -advantage / largest), 1));
  let point: Float64Array = new Float64Array(n + 1).fill(1 / n).fill(2, n);
  for (let t = 10; t <= finalWeight; t *= 100) point = centre(limits, point, t, 3 * Math.sqrt(t));
  const mix = [...point.subarray(0, n)];
  const total = mix.reduce((sum, share) => sum + share);
  return mix.map((share) => share / total);
}

function centre(limits: Matrix, start: Float64Array, t: number, w: number): Float64Array {
  const n = limits.length;
  // NaN outside the feasible region, which fails every comparison in the line search.
  const cost = (x: Float64Array): number =>
    limits.reduce((sum, row, i) => sum + (w * x[i]! - 1) * Math.log(x[i]!) - Math.log(dot(row, x)), t * x[n]!);
  let point = start;
  for (let steps = 0; steps < maxStepsPerWeight; steps++) {
    const { direction, gain } = newtonStep(limits, point, t, w);
    if (!(gain > 1e-4)) break;
    const [from, before] = [point, cost(point)];
    for (let size = 1; point === from && size > 1e-9; size /= 2) {
      const next = from.map((x, i) => x + size * direction[i]!);
      if (cost(next) <= before - 0.25 * size * gain) point = next;
    }
    if (point === from) break;
  }
  return point;
}

function newtonStep(limits: Matrix, x: Float64Array, t: number, w: number): { direction: Float64Array; gain: number } {
  const n = limits.length;
  const slack = limits.map((row) => dot(row, x));
  const columns = Array.from(x, () => new Float64Array(n));
  const hessian = columns.map((column, j) => {
    for (let i = 0; i < n; i++) column[i] = limits[i]![j]! / slack[i]!;
    const row = new Float64Array(j + 1);
    for (let k = 0; k <= j; k++) row[k] = dot(column, columns[k]!);
    return row;
  });
  const gradient = Float64Array.from(columns, (column) => -column.reduce((sum, value) => sum + value));
  for (let i = 0; i < n; i++) {
    gradient[i]! += w * (Math.log(x[i]!) + 1) - 1 / x[i]!;
    hessian[i]![i]! += (w + 1 / x[i]!) / x[i]!;
  }
  gradient[n]! += t;

  // A multiple of `along` is added so that the shares still sum to one.
  const solve = solver(hessian);
  const ones = new Float64Array(n + 1).fill(1, 0, n);
  const [free, along] = [solve(gradient), solve(ones)];
  const multiple = dot(ones, free) / dot(ones, along);
  const direction = free.map((value, i) => multiple * along[i]! - value);
  return { direction, gain: -dot(gradient, direction) };
}

/** Factors the lower triangle of a positive definite matrix in place (Cholesky), and solves with it. */
function solver(lower: Matrix): (right: Float64Array) => Float64Array {
  for (const [i, row] of lower.entries()) {
    for (let j = 0; j < i; j++) row[j] = (row[j]! - dot(row, lower[j]!, j)) / lower[j]![j]!;
    // Identical entries leave a pivot that is all rounding error, and may be negative.
    row[i] = Math.sqrt(Math.max(row[i]! - dot(row, row, i), row[i]! * 1e-15));
  }
  return (right) => {
    const x = right.slice();
    for (const [i, row] of lower.entries()) x[i] = (x[i]! - dot(row, x, i)) / row[i]!;
    for (let i = x.length - 1; i >= 0; i--) {
      x[i]! /= lower[i]![i]!;
      for (let j = 0; j < i; j++) x[j]! -= lower[i]![j]! * x[i]!;
    }
    return x;
  };
}

function dot(a: Float64Array, b: Float64Array, length = a.length): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += a[i]! * b[i]!;
  return sum;
}
