// The statistical promises, on the 20-band suite of the corpus.
import { readFileSync } from 'node:fs';
import { createJiti } from 'jiti';

const jiti = createJiti(import.meta.url, { interopDefault: false });
const { contradicts, isRed, judgeSuites, misses, onEdges, runsOf, shareOf } =
  await jiti.import('../test/stats/simulation.ts');
const { normalQuantile } = await jiti.import('../src/stats/normal.ts');
const { bands } = JSON.parse(readFileSync(new URL('../../shared/corpus/suite.json', import.meta.url), 'utf8'));
const trials = Number(process.argv[2] ?? 1000);

/**
 * The runs that a fixed-size test needs for the same error rates: a true rate on the edge fails 1% of suites, and one
 * a tolerance past it passes 5% of the time. Each band gets its own size, by the normal approximation.
 */
function fixedSize() {
  const edges = bands.flatMap(({ min, max }) => [min, max]).filter((edge) => edge !== undefined).length;
  const [alarm, miss] = [normalQuantile(1 - 0.01 / edges), normalQuantile(0.95)];
  const sizes = bands.map(({ min, max }) => {
    const sizeAt = (edge, sign) => {
      if (edge === undefined) return 0;
      const tolerance = Math.min(0.05, (max - min) / 4 || 1, edge, 1 - edge);
      const spread = (rate) => Math.sqrt(Math.max(0, rate * (1 - rate)));
      return Math.ceil(((alarm * spread(edge) + miss * spread(edge + sign * tolerance)) / tolerance) ** 2);
    };
    return Math.max(sizeAt(min, -1), sizeAt(max, 1));
  });
  return sizes.reduce((sum, size) => sum + size, 0);
}

const cases = misses(bands);
const caseOf = (trial) => cases[trial % cases.length];
const pushedOut = (trial) =>
  bands.map((band, index) => (index === caseOf(trial).index ? { ...band, rate: caseOf(trial).rate } : band));
const suites = [() => bands, onEdges(bands), pushedOut];
const [healthy, onEdge, outside] = await Promise.all(suites.map((suite, seed) => judgeSuites(suite, trials, seed + 1)));
const judged = [healthy, onEdge, outside].flatMap((results, kind) =>
  results.flatMap((result, trial) =>
    result.bands.map((band, index) => ({ ...band, truth: suites[kind](trial)[index].rate })),
  ),
);
const meanRuns = healthy.reduce((sum, result) => sum + runsOf(result), 0) / trials;
const percent = (share) => `${(100 * share).toFixed(2)}%`;

const rows = [
  ['healthy suites that fail', shareOf(healthy, isRed), percent, (share) => share <= 0.01],
  ['suites on their edges that fail', shareOf(onEdge, isRed), percent, (share) => share <= 0.01],
  [
    'bands 10 points out that are caught',
    shareOf(outside, (result, trial) => result.bands[caseOf(trial).index].status === 'broken'),
    percent,
    (share) => share >= 0.99,
  ],
  ['head runs of the healthy suite', meanRuns, Math.round, (runs) => runs <= 1500],
  [
    `times fewer than a fixed-size test (${fixedSize()} runs)`,
    fixedSize() / meanRuns,
    (ratio) => ratio.toFixed(1),
    (ratio) => ratio >= 25,
  ],
  [
    'intervals that cover the true rate',
    shareOf(judged, ({ interval: [low, high], truth }) => low <= truth && truth <= high),
    percent,
    (share) => share >= 0.9,
  ],
  ['intervals that contradict their status', judged.filter(contradicts).length, String, (count) => count === 0],
];
console.log(`${trials} seeded trials each:`);
for (const [name, value, write, isMet] of rows) {
  console.log(`  ${isMet(value) ? 'ok  ' : 'MISS'} ${name}: ${write(value)}`);
  if (!isMet(value)) process.exitCode = 1;
}
