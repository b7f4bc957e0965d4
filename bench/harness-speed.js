// The cost of playing through the gate, each figure beside its baseline from the same run. Needs 2 idle cores.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const cli = resolve(process.env.BALANCE_GATE_DIST ?? 'dist', 'cli.js');
const home = mkdtempSync(join(tmpdir(), 'harness-speed-'));
const dir = join(home, 'game');
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

const game = `export function play({ seed, params }) {
  let state = seed;
  for (let step = 0; step < params.steps; step++) state = (Math.imul(state, 1664525) + 1013904223) ^ (state >>> 13);
  return { won: state > 0, turns: state & 63, gold: (state >>> 8) & 1023, grade: 'ABCD'[state & 3] };
}`;
mkdirSync(join(dir, 'targets'), { recursive: true });
writeFileSync(join(dir, 'game.mjs'), game);
writeFileSync(
  join(home, 'usage.cjs'),
  `process.on('exit', () => require('fs').writeFileSync(__filename + '.json', JSON.stringify(process.resourceUsage())));`,
);

function node(...args) {
  const began = performance.now();
  const env = { ...process.env, BALANCE_GATE_CACHE: mkdtempSync(join(home, 'store-')) };
  const result = spawnSync(process.execPath, ['-r', join(home, 'usage.cjs'), ...args], {
    cwd: dir,
    env,
    encoding: 'utf8',
  });
  if (result.status !== 0) throw new Error(result.stdout + result.stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(join(home, 'usage.cjs.json'), 'utf8'));
  const cpuMs = (userCPUTime + systemCPUTime) / 1000;
  return { ms: performance.now() - began, cpuMs, megabytes: maxRSS / 1024, stdout: result.stdout };
}

function bare(runs, steps) {
  const loop = `import { play } from './game.mjs'; let won = 0;
    for (let seed = 1; seed <= ${runs}; seed++) won += play({ seed, params: { steps: ${steps} } }).won;
    console.log(won);`;
  return node('--input-type=module', '-e', loop);
}

function gate(runs, steps) {
  const casual = { params: { steps }, bands: { won: { min: 0.3, judge: 'estimate', runs } } };
  const config = { version: 1, harness: { module: 'game.mjs' }, playtests: { casual } };
  writeFileSync(join(dir, 'targets/gate.yml'), JSON.stringify(config));
  const result = node(cli, 'check', '--no-base', '--jobs', '2', '--format', 'json');
  if (JSON.parse(result.stdout).runs.played !== runs) throw new Error(`Did not play ${runs} runs:\n${result.stdout}`);
  return result;
}

function show(name, figure, met, target) {
  console.log(`${met ? 'ok  ' : 'MISS'} ${name}: ${figure} (target: ${target})`);
  if (!met) process.exitCode = 1;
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
