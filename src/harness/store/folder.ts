import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { digest } from '../digest.ts';

/** Raised with any change to what a stored run means: the format, the keys, the metrics' names or Math.random. */
const version = 'v1';
const segmentName = /^(v\d+-[0-9a-f]{32})-([0-9a-f]{32})\.runs$/;
const draftName = /^[0-9a-f-]{36}\.runs-draft$/;
const maxBytes = 256 * 2 ** 20;
const maxFiles = 20_000;
const draftMs = 3_600_000;

export function defaultFolder(env: NodeJS.ProcessEnv): string {
  if (env.BALANCE_GATE_CACHE) return env.BALANCE_GATE_CACHE;
  const home = env.HOME || homedir();
  const usual = process.platform === 'darwin' ? join(home, 'Library', 'Caches') : join(home, '.cache');
  return join(env.XDG_CACHE_HOME || env.LOCALAPPDATA || usual, 'balance-gate');
}

export function isStoreFile(name: string): boolean {
  return segmentName.test(name) || draftName.test(name);
}

/** A store that cannot be read or written only costs time. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * A folder of segments. A segment never changes, appears whole by a rename, and is named for its shelf and for a
 * checksum of shelf and content. So writers need no lock, and two folders merge by copying one into the other.
 */
export class StoreFolder {
  private listing?: Map<string, string[]>;

  constructor(private readonly dir: string) {}

  /** Takes in the segments of another store, or of a folder of stores. Those that cannot be copied are read in place. */
  adopt(other: string): void {
    for (const path of attempt(() => readdirSync(other, { recursive: true, encoding: 'utf8' })) ?? []) {
      const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
      const shelf = segmentName.exec(name)?.[1];
      if (!shelf) continue;
      const source = join(other, path);
      const bytes = attempt(() => readFileSync(source));
      if (bytes && name === nameOf(shelf, bytes)) this.list(shelf, this.put(name, bytes) ?? source);
    }
  }

  /** The text of each sound segment of a shelf. Damaged ones are removed. */
  read(shelf: string): { path: string; text: string }[] {
    const prefix = `${version}-${shelf}`;
    return (this.segments().get(prefix) ?? []).flatMap((path) => {
      const bytes = attempt(() => readFileSync(path));
      const text = bytes && path.endsWith(nameOf(prefix, bytes)) ? attempt(() => unzipped(bytes)) : undefined;
      if (text === undefined) {
        if (bytes) this.remove(path);
        return [];
      }
      // The least recently used go first when the store is full.
      attempt(() => utimesSync(path, new Date(), new Date()));
      return { path, text };
    });
  }

  write(shelf: string, text: string): string | undefined {
    const bytes = gzipSync(text, { level: 1 });
    return this.put(nameOf(`${version}-${shelf}`, bytes), bytes);
  }

  remove(path: string): void {
    if (path.startsWith(join(this.dir, '/'))) attempt(() => rmSync(path));
  }

  /** Keeps the store within its bounds. It touches no file but its own, in case the folder is shared. */
  trim(): void {
    const files = this.names().flatMap((name) => {
      const path = join(this.dir, name);
      const stats = isStoreFile(name) ? attempt(() => statSync(path)) : undefined;
      return stats ? { path, size: stats.size, used: stats.mtimeMs, draft: draftName.test(name) } : [];
    });
    let total = 0;
    for (const [index, { path, size, used, draft }] of files.sort((a, b) => b.used - a.used).entries()) {
      total += size;
      if (draft ? Date.now() - used > draftMs : total > maxBytes || index >= maxFiles) this.remove(path);
    }
  }

  private names(): string[] {
    return attempt(() => readdirSync(this.dir)) ?? [];
  }

  private segments(): Map<string, string[]> {
    if (this.listing) return this.listing;
    this.listing = new Map();
    for (const name of this.names()) {
      const shelf = segmentName.exec(name)?.[1];
      if (shelf) this.list(shelf, join(this.dir, name));
    }
    return this.listing;
  }

  private list(shelf: string, path: string): void {
    const paths = this.segments().get(shelf) ?? [];
    if (!paths.includes(path)) this.segments().set(shelf, [...paths, path]);
  }

  private put(name: string, bytes: Uint8Array): string | undefined {
    const draft = join(this.dir, `${randomUUID()}.runs-draft`);
    const path = attempt(() => {
      mkdirSync(this.dir, { recursive: true });
      writeFileSync(draft, bytes);
      renameSync(draft, join(this.dir, name));
      return join(this.dir, name);
    });
    if (!path) this.remove(draft);
    return path;
  }
}

/** Runs shrink about fifteen times, and one chunk is filled in half the time of many. */
function unzipped(bytes: Uint8Array): string {
  return gunzipSync(bytes, { chunkSize: 16 * bytes.length + 64 }).toString();
}

function nameOf(shelf: string, bytes: Uint8Array): string {
  return `${shelf}-${digest(shelf + digest(bytes))}.runs`;
}
