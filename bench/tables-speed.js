// Times `diff` against daff on a 100,000 × 20 CSV with 50 edits and shuffled rows, and against itself on ten times the rows.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const cli = resolve(process.env.BALANCE_GATE_DIST ?? 'dist', 'cli.js');
const daff = resolve('node_modules/daff/bin/daff.js');
const scratch = mkdtempSync(join(tmpdir(), 'tables-speed-'));
const edits = 50;

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;

function writeTables(count) {
  const header = ['id', 'name', ...Array.from({ length: 18 }, (_, at) => `stat${at}`)].join();
  const stats = () => Array.from({ length: 18 }, (_, at) => (at % 3 ? 1 + below(999) : (1 + below(999)) / 10));
  const rows = Array.from({ length: count }, (_, at) => `unit${at},Unit ${at},${stats()}`);
  const write = (name) => writeFileSync(join(scratch, name), `${header}\n${rows.join('\n')}\n`);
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
  const probe = join(scratch, 'probe.cjs');
  writeFileSync(
    probe,
    `process.on('exit', () => require('fs').writeFileSync('peak', String(process.resourceUsage().maxRSS)));`,
  );
  const results = Array.from({ length: runs }, () => {
    const start = performance.now();
    const { stdout, stderr } = spawnSync(process.execPath, ['-r', probe, ...args], {
      cwd: scratch,
      encoding: 'utf8',
      maxBuffer: 1 << 30,
    });
    const seconds = (performance.now() - start) / 1000;
    if (countEdits(stdout) !== edits) throw new Error(`${args[0]} did not find the ${edits} edits:\n${stderr}`);
    return { seconds, megabytes: readFileSync(join(scratch, 'peak'), 'utf8') / 1024 };
  });
  return results.reduce((best, next) => (next.seconds < best.seconds ? next : best));
}

const gate = (runs) =>
  measure([cli, 'diff', 'old.csv', 'new.csv', '--format', 'json'], (out) => JSON.parse(out).changes.length, runs);

try {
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
  console.log(
    `${speed.toFixed(1)}× as fast as daff (target: 3 or more), in ${memory.toFixed(2)}× its memory (under 1)`,
  );
  console.log(`Ten times the rows takes ${growth.toFixed(1)}× as long (at most 12)`);
  process.exitCode = speed >= 3 && memory < 1 && growth <= 12 ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true });
}
