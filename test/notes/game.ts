import { checkNotes } from '../../src/notes/check.ts';
import { wholeText } from '../../src/notes/sources.ts';
import { diffTables } from '../../src/tables/diff.ts';
import { readTable } from '../../src/tables/load.ts';

export async function tablesOf(files) {
  const encoded = (content) => Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 1));
  return Promise.all(Object.entries(files).map(([file, content]) => readTable(file, encoded(content))));
}

/** The real diff of two sets of table files. */
export async function diffOf(oldFiles, newFiles) {
  const [before, after] = [await tablesOf(oldFiles), await tablesOf(newFiles)];
  return { before, after, ...diffTables(before, after) };
}

/** The diff of a game's entities before and after `edits`, which map "Entity.field" to a value, or undefined to delete. */
export function edited(entities, edits) {
  const next = structuredClone(entities);
  for (const [path, value] of Object.entries(edits)) {
    const keys = path.split('.');
    keys.slice(0, -1).reduce((node, key) => node[key], next)[keys.at(-1)] = value;
  }
  return diffOf({ 'game.json': { entries: entities } }, { 'game.json': { entries: next } });
}

export function check(diff, notes, config) {
  const sources = typeof notes === 'string' ? [wholeText(notes, 'NOTES.md')] : notes;
  return checkNotes({ ...diff, sources, config });
}

/** Each change's status in the order of `edits`, then "phantom" for each phantom. */
export async function statuses(entities, edits, notes, config) {
  const diff = await edited(entities, edits);
  const { verdicts, findings } = check(diff, notes, config);
  const plain = (text) => text.replace(/["[\].]+/g, '.').replace(/\.$/, '');
  // An address names a list item by its id.
  const keyed = (path) =>
    path.replace(/^(\w+)\.(\w+)\.(\d+)/, (_, name, list, at) => `${name}.${list}.${entities[name][list][at].id}`);
  const own = Object.keys(edits).flatMap((path) =>
    verdicts.filter((_, at) => `${plain(diff.changes[at].address)}.`.includes(`entries.${keyed(path)}.`)),
  );
  const phantoms = findings.filter(({ rule }) => rule === 'notes/phantom').map(() => 'phantom');
  return [...own.map(({ status }) => status), ...phantoms].join(' ');
}
