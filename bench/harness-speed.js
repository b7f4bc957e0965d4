// The cost of playing through the gate, each figure beside its baseline from the same run. Needs 2 idle cores.
import { project, show } from './project.js';

// The steps are read once, or V8 would fold the bare loop's constant into the game and the two would do unequal work.
const game = `export function play({ seed, params: { steps } }) {
  let state = seed;
  for (let step = 0; step < steps; step++) state = (Math.imul(state, 1664525) + 1013904223) ^ (state >>> 13);
  return { won: state > 0, turns: state & 63, gold: (state >>> 8) & 1023, grade: 'ABCD'[state & 3] };
}`;

function bare(runs, steps) {
  const loop = `import { play } from './game.mjs'; let won = 0;
    for (let seed = 1; seed <= ${runs}; seed++) won += play({ seed, params: { steps: ${steps} } }).won;
    console.log(won);`;
  return project({ 'game.mjs': game }).node('--input-type=module', '-e', loop);
}

function gate(runs, steps) {
  const casual = { params: { steps }, bands: { won: { min: 0.3, judge: 'estimate', runs } } };
  const config = { version: 1, harness: { module: 'game.mjs' }, playtests: { casual } };
  const result = project({ 'game.mjs': game, 'targets/gate.yml': config }).check('--no-base');
  const { verdict, runs: counts } = result.report;
  // Among so many hashed seeds a few repeat, and such a run is played once.
  if (verdict === 'fail' || counts.played < 0.999 * runs)
    throw new Error(`Did not pass on ${runs} runs:\n${result.stdout}`);
  return result;
}

const stepsPerMs = (1000 * 300_000) / (bare(1000, 300_000).cpuMs - bare(0, 0).cpuMs);
for (const [ms, runs, least] of [
  [1, 20_000, 1.7],
  [0.05, 200_000, 1],
]) {
  const steps = Math.round(stepsPerMs * ms);
  const [loop, ours] = [bare(runs, steps), gate(runs, steps)];
  const ratio = loop.ms / ours.ms;
  const figure = `${ratio.toFixed(2)}× a bare loop, ${Math.round(ours.ms)} ms against ${Math.round(loop.ms)}`;
  show(`${runs} runs of ${ms} ms on 2 jobs`, figure, ratio >= least, `${least}×`);
}

const [tenth, whole] = [gate(100_000, 50), gate(1_000_000, 50)];
const times = `${(whole.ms / 1000).toFixed(1)} µs a run, against ${(tenth.ms / 100).toFixed(1)} for a tenth`;
show('1,000,000 runs', times, whole.ms / 10 <= tenth.ms * 1.25, 'flat');
const memory = `${Math.round(whole.megabytes)} MB and ${(whole.cpuMs / 1000).toFixed(1)} µs of CPU a run`;
show('their main process', memory, whole.megabytes < 500, 'under 500 MB');
