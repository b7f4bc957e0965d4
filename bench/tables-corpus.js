// Holds the table reader against real games' files: single edits, self-diffs, `set`, and labelled patches.
import { readdirSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const corpus = resolve('../shared/corpus');
const dist = resolve(process.env.BALANCE_GATE_DIST ?? 'dist');
const { diff } = await import(pathToFileURL(join(dist, 'index.js')));
const scratch = await mkdtemp(join(tmpdir(), 'tables-corpus-'));

const scores = new Map();
function score(measure, isRight, miss) {
  const { right, all } = scores.get(measure) ?? { right: 0, all: 0 };
  scores.set(measure, { right: right + Number(isRight), all: all + 1 });
  if (!isRight) console.error(`MISS ${measure}: ${miss}`);
}

async function put(path, bytes) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
  return path;
}

/** A label holds a value as the file writes it or as a number. */
function agrees(change, label) {
  const same = (side) =>
    [change[side], change.written?.[side]].some(
      (value) =>
        String(value).toLowerCase() === String(label[side]).trim().toLowerCase() ||
        (label[side] !== '' && value === Number(label[side])),
    );
  return change.kind === 'changed' && change.line === label.line && same('before') && same('after');
}

async function checkEdit(edit, index) {
  const original = join(corpus, 'tables', edit.file);
  const lines = readFileSync(original, 'latin1').split('\n');
  const edited = Buffer.from(
    lines.with(edit.line - 1, lines[edit.line - 1].replace(edit.find, edit.replace)).join('\n'),
    'latin1',
  );
  const home = join(scratch, String(index));
  const { changes } = await diff(original, await put(join(home, 'edited', edit.file), edited));
  const [change] = changes;
  const place = `${edit.file}:${edit.line}`;
  score(
    'edits give their one change',
    changes.length === 1 && agrees(change, edit),
    `${place} ${JSON.stringify(changes)}`,
  );
  if (!change) return [];

  const copy = `${index}/${edit.file}`;
  await put(join(scratch, copy), readFileSync(original));
  return { place, copy, edited, assignment: `${copy}${change.address.slice(change.file.length)}=${edit.after}` };
}

/** One run of `set` makes every edit, each on a copy of its own, at the address that the diff reported. */
function checkSet(edits) {
  const args = [join(dist, 'cli.js'), 'set', ...edits.map(({ assignment }) => assignment)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: scratch, encoding: 'utf8' });
  if (status !== 0) console.error(stdout + stderr);
  for (const { place, copy, edited } of edits) {
    score('edits are set byte for byte', edited.equals(readFileSync(join(scratch, copy))), place);
  }
}

async function checkSelf(file) {
  const path = join(corpus, 'tables', file);
  // Equal bytes are never parsed for a diff, so the copy gets one more line end, which is no change either.
  const copy = await put(join(scratch, 'self', file), Buffer.concat([readFileSync(path), Buffer.from('\n')]));
  const reports = [await diff(path, path), await diff(path, copy)];
  const isQuiet = reports.every(({ verdict, changes }) => changes.length === 0 && ['pass', 'warn'].includes(verdict));
  score(
    'files give no change against themselves',
    isQuiet,
    `${file} ${JSON.stringify(reports[1].changes)} ${reports[1].verdict}`,
  );
}

async function checkPatch(name) {
  const home = join(corpus, 'notes', name);
  const { changes: labels } = JSON.parse(readFileSync(join(home, 'expected.json'), 'utf8'));
  const { changes } = await diff(join(home, 'before'), join(home, 'after'));
  // The labels count a renamed column as keys that came and went, not as a changed value.
  const open = new Set(changes.filter(({ kind, address }) => kind === 'changed' && !address.includes(':*.')));
  for (const label of labels) {
    const found = [...open].find((change) => change.file === label.file && agrees(change, label));
    open.delete(found);
    score('labelled changes are found', found !== undefined, `${name} ${JSON.stringify(label)}`);
  }
  score('patches give no other changed value', open.size === 0, `${name} ${JSON.stringify([...open])}`);
}

const foldersOf = (path) =>
  readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name);

try {
  const edits = JSON.parse(readFileSync(join(corpus, 'tables/edits.json'), 'utf8'));
  checkSet((await Promise.all(edits.map(checkEdit))).flat());
  for (const game of foldersOf(join(corpus, 'tables'))) {
    for (const file of readdirSync(join(corpus, 'tables', game))) await checkSelf(`${game}/${file}`);
  }
  for (const name of foldersOf(join(corpus, 'notes'))) await checkPatch(name);
} finally {
  await rm(scratch, { recursive: true });
}
for (const [measure, { right, all }] of scores) console.log(`${right} of ${all} ${measure}`);
process.exitCode = scores.size === 5 && [...scores.values()].every(({ right, all }) => right === all) ? 0 : 1;
