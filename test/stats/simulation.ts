import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { failEvidenceFor, judge } from '../../src/bands/judge.ts';
import { seedsOf } from '../../src/bands/seeds.ts';
import { rateSample } from '../../src/stats/bounded.ts';

/** A seeded stream of numbers in [0, 1). */
export function randomFrom(seed) {
  const generator = xoroshiro128plus(seedsOf(seed)(0));
  for (let warmUp = 0; warmUp < 8; warmUp++) generator.next();
  return () => uniformFloat64(generator);
}

/** A band on a coin whose true rate is known. It keeps only counts, so that thousands of suites can be judged. */
function coinBand({ rate, min, max }, index, random) {
  const drawn = { runs: 0, hits: 0 };
  const read = async (_, runs) => {
    for (; drawn.runs < runs; drawn.runs++) if (random() < rate) drawn.hits++;
    return { sample: rateSample(drawn.hits, runs), kind: 'rate', isShare: true };
  };
  const name = `band${index}`;
  return { id: name, title: name, subject: name, place: { file: '' }, target: { min, max }, gauge: { unit: 1, read } };
}

/** Judges a suite of `{ rate, min, max }` by the product's own stopping loop, `trials` times. */
export async function judgeSuites(suite, trials, seed) {
  const random = randomFrom(seed);
  const results = [];
  for (let trial = 0; trial < trials; trial++) {
    const bands = suite(trial).map((band, index) => coinBand(band, index, random));
    const judged = await judge(bands, {
      head: { config: {} },
      failEvidence: failEvidenceFor(bands, 0.01),
      maxRuns: 4000,
    });
    results.push({ bands: judged.bands.map(({ result }) => result), unjudged: judged.unjudged.length });
  }
  return results;
}

export const isRed = ({ bands, unjudged }) => unjudged > 0 || bands.some(({ status }) => status === 'broken');
export const shareOf = (items, test) => items.filter(test).length / items.length;
export const runsOf = ({ bands }) => bands.reduce((sum, { runs }) => sum + runs, 0);

/** Each band moved onto one of its edges, taking them in turn. */
export const onEdges = (bands) => (trial) =>
  bands.map((band) => ({ ...band, rate: trial % 2 === 0 ? (band.max ?? band.min) : (band.min ?? band.max) }));

/** Every way in which one band of the suite can lie 10 points outside. */
export const misses = (bands) =>
  bands.flatMap((band, index) =>
    [band.min - 0.1, band.max + 0.1].filter((rate) => rate >= 0 && rate <= 1).map((rate) => ({ index, rate })),
  );

/** Whether a band's interval says otherwise than its status. */
export function contradicts({ status, interval: [low, high], min = 0, max = 1, tolerance }) {
  const slack = tolerance + 1e-7;
  if (status === 'holds') return low < min - slack || high > max + slack || high < min || low > max;
  const isClearOfBand = high < min || low > max;
  return status === 'broken' ? !isClearOfBand : isClearOfBand;
}
