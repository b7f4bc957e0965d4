// Times `diff` against daff on a 100,000 × 20 CSV with 50 edits and shuffled rows, and against itself on ten times the rows.
import { resolve } from 'node:path';
import { cli, project, show } from './project.js';

const daff = resolve('node_modules/daff/bin/daff.js');
const scratch = project({});
const edits = 50;

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

function writeTables(count) {
  const header = ['id', 'name', ...Array.from({ length: 18 }, (_, at) => `stat${at}`)].join();
  const stats = () => Array.from({ length: 18 }, (_, at) => (at % 3 ? 1 + below(999) : (1 + below(999)) / 10));
  const rows = Array.from({ length: count }, (_, at) => `unit${at},Unit ${at},${stats()}`);
  const write = (name) => scratch.write({ [name]: `${header}\n${rows.join('\n')}\n` });
  write('old.csv');
  for (let edit = 0; edit < edits; edit++) {
    const at = edit * (count / edits);
    const cells = rows[at].split(',');
    const column = 2 + below(18);
    rows[at] = cells.with(column, Math.round(cells[column]) + 2).join();
  }
  for (let at = count - 1; at > 0; at--) {
    const other = below(at + 1);
    [rows[at], rows[other]] = [rows[other], rows[at]];
  }
  write('new.csv');
}

/** The best wall time of some runs, with that run's peak memory as the process itself reports it. */
function measure(args, countEdits, runs) {
  const results = Array.from({ length: runs }, () => {
    const { ms, megabytes, stdout } = scratch.node(...args);
    if (countEdits(stdout) !== edits) throw new Error(`${args[0]} did not find the ${edits} edits.`);
    return { seconds: ms / 1000, megabytes };
  });
  return results.reduce((best, next) => (next.seconds < best.seconds ? next : best));
}

const gate = (runs) =>
  measure([cli, 'diff', 'old.csv', 'new.csv', '--format', 'json'], (out) => JSON.parse(out).changes.length, runs);

writeTables(100_000);
const ours = gate(3);
const theirs = measure(
  [daff, 'diff', '--id', 'id', '--unordered', '--no-color', 'old.csv', 'new.csv'],
  (out) => out.match(/^->/gm)?.length,
  2,
);
writeTables(1_000_000);
const large = gate(2);

const results = {
  'balance-gate, 100,000 rows': ours,
  'daff, 100,000 rows': theirs,
  'balance-gate, 1,000,000 rows': large,
};
for (const [name, { seconds, megabytes }] of Object.entries(results)) {
  console.log(`${name}: ${seconds.toFixed(2)} s, ${megabytes.toFixed(0)} MB`);
}
const [speed, memory, growth] = [
  theirs.seconds / ours.seconds,
  ours.megabytes / theirs.megabytes,
  large.seconds / ours.seconds,
];
show('speed', `${speed.toFixed(1)}× as fast as daff`, speed >= 3, '3× or more');
show('memory', `${memory.toFixed(2)}× that of daff`, memory < 1, 'under 1×');
show('ten times the rows', `${growth.toFixed(1)}× as long`, growth <= 12, 'at most 12×');
