import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repo } from '../support/repo.ts';

/** A scenario that plays a fixed number of runs and reports the mean of `x`. */
export const mean = (runs = 4, more = {}) => ({
  bands: { x: { min: -1, max: 1e9, judge: 'estimate', runs } },
  ...more,
});

/** A repository with one table, `hp` in balance.json, and one scenario. */
export function game(harness, files, config = {}) {
  return repo({
    'balance.json': { hp: 30, gold: 5 },
    'targets/gate.yml': { version: 1, tables: ['balance.json'], harness, playtests: { casual: mean() }, ...config },
    ...files,
  });
}

export const check = (project, args = [], env = {}) =>
  project.json(['check', '--base', 'main', '--jobs', '2', ...args], { env: { LOG: logOf(project), ...env } });

/** A file outside the repository, which games append to through $LOG. */
export const logOf = (project) => join(project.dir, '..', 'log');

export const logged = (project) =>
  existsSync(logOf(project)) ? readFileSync(logOf(project), 'utf8').trim().split('\n') : [];

/** The first band's estimates, as [base, head]. */
export function sides({ report }) {
  if (report.verdict === 'error') throw new Error(JSON.stringify(report.errors));
  return [report.bands[0].base?.estimate, report.bands[0].estimate];
}

export async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    if (tries > 600) throw new Error(`Never true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export function isAlive(pid) {
  try {
    process.kill(Number(pid), 0);
    // In a container nobody may reap an orphan.
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
