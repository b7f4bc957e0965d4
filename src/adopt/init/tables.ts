import { unlessFault } from '../../shared/fault.ts';
import { posix } from 'node:path';
import type { Snapshot } from '../../git/snapshot.ts';
import { inspectTables } from '../../tables/inspect.ts';
import { isTable, loadTables } from '../../tables/load.ts';
import { isSource } from '../../tables/source-code.ts';
import { isCandidate } from './candidates.ts';
import { rate, type Rating } from './likelihood.ts';
import { patternsFor } from './patterns.ts';
import type { Found } from './result.ts';
import { namesHolder, namesSubject } from './words.ts';

const mostCandidates = 5000;
const mostBytes = { source: 512 * 1024, data: 8 * 1024 * 1024 };
const mostMaybes = 10;

export interface Rated extends Pick<Found, 'leftOut' | 'unread'> {
  /** The sound files, by paths relative to the game's folder. */
  ratings: Map<string, Rating>;
}

/** Rates the files under `top`, a folder with its slash or "". Each is read as `check` will read it. */
export async function rateFiles(head: Snapshot, base: Snapshot | undefined, top: string): Promise<Rated> {
  const promise = (path: string): number => Number(namesSubject(path)) * 2 + Number(namesHolder(path));
  const candidates = head.paths
    .filter((path) => path.startsWith(top) && isCandidate(path.slice(top.length)) && !isBuilt(path, head))
    .map((file) => ({ file, promise: promise(file) }))
    .sort((a, b) => b.promise - a.promise);
  const ratings = new Map<string, Rating>();
  const leftOut: Found['leftOut'] = [];
  let unread = Math.max(0, candidates.length - mostCandidates);
  for (const { file } of candidates.slice(0, mostCandidates)) {
    const size = await unlessFault(head.size(file));
    if (size === undefined) continue;
    if (size > mostBytes[isSource(file) ? 'source' : 'data']) {
      unread++;
      continue;
    }
    const { rating, fault } = await read(file, head, base, top);
    if (rating && !fault) ratings.set(file.slice(top.length), rating);
    const isMissed = isSheet(file) || (rating ? rating.likelihood === 'likely' : isNamedAsTable(file));
    if (fault && isMissed) leftOut.push({ file, line: fault.line, message: fault.message });
  }
  return { ratings, leftOut, unread };
}

/** The likely tables as patterns, and the best of the rest. `paths` are all those of the repository. */
export function chooseTables(
  ratings: ReadonlyMap<string, Rating>,
  paths: readonly string[],
  top: string,
): Pick<Found, 'tables' | 'maybeTables'> {
  const rated = new Map([...ratings].map(([path, rating]) => [top + path, rating]));
  const patterns = patternsFor(rated, paths, top);
  const taken = new Set([...patterns.values()].flat());
  const maybes = [...rated]
    .filter(([file, { likelihood }]) => likelihood === 'maybe' && !taken.has(file))
    .sort(([, a], [, b]) => Number(b.holds.stats) - Number(a.holds.stats));
  return { tables: [...patterns.keys()], maybeTables: maybes.slice(0, mostMaybes).map(([file]) => file) };
}

const isSheet = (file: string): boolean => /\.([ct]sv|xlsx)$/i.test(file);
const isNamedAsTable = (file: string): boolean => isTable(file) && namesSubject(posix.basename(file));

/** `fault` is what would fail the check if the file were listed. */
async function read(
  file: string,
  head: Snapshot,
  base: Snapshot | undefined,
  top: string,
): Promise<{ rating?: Rating; fault?: { message: string; line?: number } }> {
  const alone = { paths: [file], read: () => head.read(file), size: () => head.size(file) };
  const { tables, unreadable } = await loadTables(alone, [`./${file}`]);
  if (!tables[0]) return { fault: unreadable[0] };
  const rating = rate({ ...tables[0], file: file.slice(top.length) });
  // A fault that the base has too only warns. In a sheet that seems to hold no numbers, it may be the reason.
  const isNew = head.contentId(file) !== base?.contentId(file);
  const matters = rating.likelihood === 'likely' ? isNew : isSheet(file) || (isNew && !isSource(file));
  const findings = matters ? await inspectTables({ after: tables, changes: [] }) : [];
  return { rating, fault: findings.find(({ severity }) => severity === 'error') };
}

/** JavaScript that is committed beside the TypeScript that it was compiled from. */
function isBuilt(path: string, head: Snapshot): boolean {
  return path.endsWith('.js') && head.contentId(path.replace(/js$/, 'ts')) !== undefined;
}
