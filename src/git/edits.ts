import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, realpath, rm, writeFile } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { Fault } from '../shared/fault.ts';
import type { Snapshot } from './snapshot.ts';

type Edits = ReadonlyMap<string, Uint8Array | null>;
type Content = Omit<Snapshot, 'origin' | 'edits' | 'withEdits'>;

/** The id that git gives to these bytes. */
export function blobId(bytes: Uint8Array, objectFormat = 'sha1'): string {
  return createHash(objectFormat).update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}

export function noSuchFile(path: string): Fault {
  return new Fault({ message: `${path} does not exist.`, file: path });
}

/** Makes content into a snapshot that takes edits. */
export function editable(content: Content, objectFormat?: string): Snapshot {
  const origin: Snapshot = {
    get paths() {
      return content.paths;
    },
    read: (path) => content.read(path),
    size: (path) => content.size(path),
    contentId: (path) => content.contentId(path),
    isExecutable: (path) => content.isExecutable(path),
    checkout: (dir) => content.checkout(dir),
    absentSubmodules: content.absentSubmodules,
    outwardLinks: content.outwardLinks,
    get origin() {
      return origin;
    },
    edits: new Map(),
    withEdits: (edits) => edited(origin, edits, objectFormat),
  };
  return origin;
}

function edited(origin: Snapshot, wanted: Edits, objectFormat?: string): Snapshot {
  const ids = new Map([...wanted].map(([path, bytes]) => [path, bytes ? blobId(bytes, objectFormat) : undefined]));
  const edits = new Map([...wanted].filter(([path]) => ids.get(path) !== origin.contentId(path)));
  if (edits.size === 0) return origin;
  const read = async (path: string): Promise<Uint8Array> => {
    const bytes = edits.get(path);
    if (bytes === null) throw noSuchFile(path);
    return bytes ?? origin.read(path);
  };
  let paths: string[] | undefined;
  return {
    get paths() {
      return (paths ??= [...new Set([...origin.paths, ...edits.keys()])].filter((p) => edits.get(p) !== null).sort());
    },
    read,
    size: async (path) => (edits.has(path) ? (await read(path)).length : origin.size(path)),
    contentId: (path) => (edits.has(path) ? ids.get(path) : origin.contentId(path)),
    isExecutable: (path) => origin.isExecutable(path),
    origin,
    edits,
    withEdits: (more) => edited(origin, new Map([...edits, ...more]), objectFormat),
    async checkout(dir) {
      await origin.checkout(dir);
      for (const [path, bytes] of edits) await writeEdit(dir, path, bytes);
    },
  };
}

/** Applies one edit to a checked-out tree. It follows a symbolic link only as far as the tree's edge. */
export async function writeEdit(dir: string, path: string, bytes: Uint8Array | null): Promise<void> {
  const file = join(dir, path);
  const inside = existsSync(file) && (await realpath(file)).startsWith((await realpath(dir)) + sep);
  if (bytes === null || !inside) await rm(file, { force: true });
  if (bytes === null) return;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, bytes);
}
