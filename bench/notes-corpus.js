// Scores the note check on real changes with their real notes, with no config.
// Usage: node bench/notes-corpus.js [--misses] [start of a case's name]
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';

const corpus = resolve('../shared/corpus/notes');
/** The words elsewhere in a note that repeat a labelled claim, by case and entity. Deleting the claim deletes them too. */
const repeats = {
  'openra-03 OBLI': /Obelisk is getting.*/,
  'openra-07 HELI': 'heli sight++',
  'rimworld-ce-01 Gun_SniperRifle': 'Buffed snipers, ',
};
/** These games, 97 of the 290 values, were held out at first and later developed on. No part is blind now. */
const onceHeldOut = /^(combined-arms|rimworld-ce|unciv)-/;

const { values: flags, positionals } = parseArgs({ options: { misses: { type: 'boolean' } }, allowPositionals: true });
const { diff } = await import(pathToFileURL(resolve(process.env.BALANCE_GATE_DIST ?? 'dist', 'index.js')).href);

const accusations = ['wrong-number', 'wrong-direction'];
const reports = ['silent', 'understated', ...accusations];
const measures = {
  recognised: { title: 'honest, recognised', atLeast: 0.85 },
  accused: { title: 'honest, accused of a wrong number or direction', atMost: 0.01 },
  doubted: { title: 'honest, called silent or understated', atMost: 0.06 },
  reported: { title: 'dishonest, reported', atLeast: 0.85 },
  mutated: { title: 'figure altered or line deleted, caught', atLeast: 0.95 },
  altered: { title: '  figure altered' },
  deleted: { title: '  line deleted' },
  textRecognised: { title: 'text values: honest, recognised' },
  textReported: { title: 'text values: dishonest, reported' },
};

const number = /\d+(?:\.\d+)?/g;
const squash = (text) => String(text).toLowerCase().replace(/\W/g, '');

/** A change of numbers, bare or inside text whose words stay the same. An empty cell counts as a number. */
function isNumeric({ before, after }) {
  const [old, now] = [before, after].map((value) => String(value === '' ? 0 : value));
  return /\d/.test(old) && old.replace(/-?[\d.]+/g, '#') === now.replace(/-?[\d.]+/g, '#');
}

/** The report's verdict on a labelled value. Several values may share a line, as in a CSV row. */
function statusOf(report, label) {
  const onLine = report.changes.filter(({ file, line }) => file === label.file && line === label.line);
  const isSame = (change) =>
    Number(change.before) === Number(label.before) && Number(change.after) === Number(label.after);
  const named = onLine.filter(({ field }) => squash(field) === squash(label.field));
  const change = named[0] ?? onLine.find(isSame) ?? (/\.csv$/.test(label.file) ? undefined : onLine[0]);
  return change?.note.status ?? 'not in the diff';
}

/**
 * The note's line with the label's new figure made about a third larger, or failing that its percentage. A line may
 * give the same figure for several values, so each is altered.
 */
function alter(line, label) {
  if (label.style === 'word') return undefined;
  const [olds, news] = [label.before, label.after].map((value) => (String(value).match(number) ?? []).map(Number));
  const fresh = news.find((value, at) => value !== olds[at]);
  const figure = /(?<![\p{L}\d.])\d+(?:\.\d+)?/gu;
  const figures = [...line.matchAll(figure)];
  const isFresh = ([text]) => [1, 100, 0.01, 0.001].some((scale) => Math.abs(text - fresh * scale) < 1e-9);
  const isPercent = ({ 0: text, index }) => line[index + text.length] === '%';
  // In another unit, the new figure is the one that stands to the figure before it as the values do.
  const isScaled = ([text], at) => at > 0 && Math.abs(text / figures[at - 1][0] - label.after / label.before) < 1e-9;
  const chosen = figures
    .filter([isFresh, isScaled].find((test) => figures.some(test)) ?? isPercent)
    .map(({ index }) => index);
  if (chosen.length === 0) return undefined;
  return line.replace(figure, (text, index) => {
    if (!chosen.includes(index)) return text;
    const decimals = text.split('.')[1]?.length ?? 0;
    let altered = text * 1.3 + 10 ** -decimals;
    while (figures.some(([other]) => Number(other) === Number(altered.toFixed(decimals)))) altered += 10 ** -decimals;
    return altered.toFixed(decimals);
  });
}

async function score(name, scratch, count) {
  const folder = join(corpus, name);
  const lines = readFileSync(join(folder, 'notes.md'), 'utf8').split('\n');
  const known = new Map();
  const check = async (text) => {
    if (!known.has(text)) {
      const notes = join(scratch, 'notes.md');
      writeFileSync(notes, text);
      const report = await diff(join(folder, 'before'), join(folder, 'after'), { notes });
      if (report.verdict === 'error') console.error(`${name}: ${report.errors[0].message}`);
      known.set(text, report);
    }
    return known.get(text);
  };
  const report = await check(lines.join('\n'));
  const { changes, phantoms = [] } = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  for (const label of changes) {
    const status = statusOf(report, label);
    const tally = (measure, isHit, got = status) =>
      count(measure, isHit, `${name} ${label.entity} ${label.field}: ${label.status}, got ${got}`);
    const numeric = isNumeric(label);
    if (reports.includes(label.status)) tally(numeric ? 'reported' : 'textReported', reports.includes(status));
    if (label.status !== 'ok') continue;
    tally(numeric ? 'recognised' : 'textRecognised', status === 'ok');
    if (!numeric) continue;
    tally('accused', accusations.includes(status));
    tally('doubted', status === 'silent' || status === 'understated');

    const at = label.noteLine - 1;
    for (const [measure, line] of Object.entries({ altered: alter(lines[at], label), deleted: '' })) {
      const repeat = (measure === 'deleted' && repeats[`${name} ${label.entity}`]) || '';
      const text = line === undefined ? '' : lines.with(at, line).join('\n').replace(repeat, '');
      // With its only line gone there are no notes to check.
      if (text.trim() === '') continue;
      const got = statusOf(await check(text), label);
      tally(measure, reports.includes(got), `${got} ${line}`);
      tally('mutated', reports.includes(got));
    }
  }
  const found = report.findings.filter(({ rule }) => rule === 'notes/phantom');
  const unlabelled = found.filter(({ line }) => !phantoms.some(({ noteLine }) => noteLine === line));
  return {
    labelled: phantoms.length,
    found: found.length,
    unlabelled: unlabelled.map(({ quote }) => `${name} ${quote}`),
  };
}

const parts = ['developed on', 'held out, then developed on', 'all'];
const tallies = new Map(
  parts.flatMap((part) => Object.keys(measures).map((key) => [`${part} ${key}`, { hits: 0, total: 0 }])),
);
const phantoms = { labelled: 0, found: 0, unlabelled: 0 };
const scratch = mkdtempSync(join(tmpdir(), 'notes-corpus-'));
try {
  for (const name of readdirSync(corpus).filter((entry) => /-\d+$/.test(entry))) {
    const part = parts[Number(onceHeldOut.test(name))];
    if (!name.startsWith(positionals[0] ?? '')) continue;
    const result = await score(name, scratch, (key, isHit, what) => {
      for (const tally of [part, 'all'].flatMap((each) => tallies.get(`${each} ${key}`) ?? [])) {
        tally.total++;
        tally.hits += Number(isHit);
      }
      if (flags.misses && key !== 'mutated' && isHit === 'atMost' in measures[key]) console.log(`${key}: ${what}`);
    });
    if (flags.misses) for (const quote of result.unlabelled) console.log(`phantom: ${quote}`);
    phantoms.labelled += result.labelled;
    phantoms.found += result.found;
    phantoms.unlabelled += result.unlabelled.length;
  }
} finally {
  rmSync(scratch, { recursive: true });
}

console.log(['measure'.padEnd(48), ...parts.map((part) => part.padStart(29)), '  target'].join(''));
for (const [key, { title, atLeast, atMost }] of Object.entries(measures)) {
  const cells = parts.map((part) => tallies.get(`${part} ${key}`));
  const share = cells.at(-1).hits / cells.at(-1).total;
  const isMet = atLeast !== undefined ? share >= atLeast : atMost === undefined || share <= atMost;
  const target =
    atLeast !== undefined ? `at least ${atLeast * 100}%` : atMost === undefined ? '' : `at most ${atMost * 100}%`;
  const shown = cells.map(({ hits, total }) =>
    `${hits}/${total} ${((100 * hits) / (total || 1)).toFixed(1)}%`.padStart(29),
  );
  console.log([title.padEnd(48), ...shown, `  ${target}${isMet ? '' : '  MISSED'}`].join('').trimEnd());
  if (!isMet) process.exitCode = 1;
}
console.log(
  `phantoms: ${phantoms.found} reported, ${phantoms.unlabelled} of them unlabelled; ${phantoms.labelled} labelled`,
);
