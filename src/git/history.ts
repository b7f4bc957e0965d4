import { readBlobs } from './blobs.ts';
import { records } from './git.ts';
import { localContent, pointerIn } from './lfs.ts';
import type { Store } from './store.ts';

export interface Revision {
  commit: string;
  subject: string;
  before: Uint8Array;
  after: Uint8Array;
}

const mostRevisions = 10;
const mostBytes = 64 << 20;

/** The latest edits to a file on the line of `commit`, newest first. A merge counts as one edit. */
export async function fileHistory(store: Store, commit: string, file: string): Promise<Revision[]> {
  const walk = ['--first-parent', `--max-count=${mostRevisions}`, commit, '--', `:(literal)${file}`];
  const log = records(await store.graph.briskly(['log', '-z', '--format=%H %s', ...walk]));
  const revisions: Revision[] = [];
  let bytes = 0;
  for (const line of log) {
    const id = line.slice(0, line.indexOf(' '));
    const stored = await readBlobs(store.graph, [`${id}^:${file}`, `${id}:${file}`]);
    const [before, after] = await Promise.all(stored.map((blob) => content(store, blob)));
    if (!before || !after) break;
    revisions.push({ commit: id, subject: line.slice(id.length + 1), before, after });
    if ((bytes += before.length + after.length) > mostBytes) break;
  }
  return revisions;
}

async function content(store: Store, blob?: Buffer): Promise<Buffer | undefined> {
  const pointer = blob && pointerIn(blob);
  return pointer ? localContent(store, pointer) : blob;
}

/** The messages of the commits that `head` adds to `base`, oldest first and without merges. */
export async function messagesBetween(
  store: Store,
  base: string,
  head: string,
): Promise<{ commit: string; message: string }[]> {
  const log = await store.graph.briskly(['log', '-z', '--reverse', '--no-merges', '--format=%H %B', head, `^${base}`]);
  return records(log).map((record) => {
    const space = record.indexOf(' ');
    return { commit: record.slice(0, space), message: record.slice(space + 1).trimEnd() };
  });
}

/** A commit's parents as it records them, which a shallow clone hides from every other command. */
export async function recordedParents(store: Store, commit: string): Promise<string[]> {
  const [header = ''] = (await store.graph.text(['cat-file', 'commit', commit])).split('\n\n', 1);
  return [...header.matchAll(/^parent (\w+)$/gm)].map(([, parent]) => parent!);
}
