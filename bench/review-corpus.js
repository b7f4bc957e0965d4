// Holds the CLI's design review against the worked example in the corpus: every figure, and exactly its findings.
import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { cli, project } from './project.js';

const corpus = resolve('../shared/corpus/review');

// Distance from the median in percent, pick multiple, win-rate margin in points, verdict and win-rate call.
const options = {
  Longbow: [39.6, 3.68, 1.3, 'dominant', 'above'],
  Warhammer: [14.2, 1.28, 2.2, 'watch', 'inside'],
  Shortsword: [5.7, 0.8, 2.8, 'fine', 'inside'],
  Spear: [1.9, 0.72, 2.9, 'fine', 'inside'],
  Crossbow: [-1.9, 0.68, 3, 'fine', 'inside'],
  Axe: [-6.6, 0.52, 3.5, 'fine', 'inside'],
  Dagger: [-13.2, 0.16, 6.2, 'dead', 'too-small'],
  Sling: [-41.5, 0.16, 6.2, 'dead', 'below'],
};
const findings = [
  'curve/wall miniboss',
  'review/dead Dagger',
  'review/dead Sling',
  'review/dominant Longbow',
  'review/watch Warhammer',
];
const printed = [
  'MAD 10.5',
  '0.099',
  '+39.6%',
  '3.68',
  '±1.3',
  '−41.5%',
  'at most 132',
  'too small to judge',
  '8.5 > 6.2',
  '−27.3%',
  '+4.2%',
  'spike',
];

const tenths = (share) => (share === undefined ? null : Number((share * 100).toFixed(1)));
let misses = 0;
function hold(what, actual, expected) {
  const same = isDeepStrictEqual(actual, expected);
  if (!same) misses++;
  console.log(
    `${same ? 'ok  ' : 'MISS'} ${what}: ${JSON.stringify(actual)}${same ? '' : `, expected ${JSON.stringify(expected)}`}`,
  );
}

const game = project({});
cpSync(corpus, game.dir, { recursive: true });
game.commit();
const check = (...args) => game.node(cli, 'check', '--config', 'gate.yml', ...args);
const callsOf = (report) => report.findings.map(({ rule, subject }) => `${rule} ${subject}`).sort();

const { status, stdout } = check('--no-base', '--format', 'json');
const report = JSON.parse(stdout);
hold('exit code, verdict and errors', [status, report.verdict, report.errors], [0, 'warn', []]);
hold('findings', callsOf(report), findings);

const [{ spread, options: reviewed }] = report.review.groups;
hold('median, MAD and MAD/M', [spread.median, spread.mad, Number(spread.madRatio.toFixed(3))], [106, 10.5, 0.099]);
for (const [name, expected] of Object.entries(options)) {
  const { distance, picks, wins, verdict } = reviewed.find((option) => option.name === name);
  hold(name, [tenths(distance), picks.multiple, tenths(wins.margin), verdict, wins.call], expected);
}

const [{ points, walls }] = report.review.curves;
const margins = points.map(({ minute, available, demand, margin, share }) => [
  minute,
  available,
  demand,
  margin,
  tenths(share),
]);
hold('curve', margins, [
  [0, 120, 0, 120, null],
  [5, 160, 220, -60, -27.3],
  [15, 250, 240, 10, 4.2],
]);
hold(
  'walls',
  walls.map(({ encounter, shape }) => [encounter, shape]),
  [['miniboss', 'spike']],
);

for (const format of ['text', 'markdown']) {
  const text = check('--no-base', '--format', format)
    .stdout.replaceAll('&gt;', '>')
    .replaceAll('\\', '')
    .replace(/\s+/g, ' ');
  hold(
    `figures absent from ${format}`,
    printed.filter((figure) => !text.includes(figure)),
    [],
  );
}

const unchanged = JSON.parse(check('--base', 'main', '--format', 'json').stdout);
hold('findings against an equal base', callsOf(unchanged), findings);
hold('their trends', [...new Set(unchanged.findings.map(({ trend }) => trend))], ['standing']);
process.exitCode = misses > 0 ? 1 : 0;
