import { posix } from 'node:path';
import type { Snapshot } from '../../git/snapshot.ts';
import { inspectTables } from '../../tables/inspect.ts';
import { loadTables } from '../../tables/load.ts';
import { isCandidate, isSource } from './candidates.ts';
import { rate, type Rating } from './likelihood.ts';
import { patternsFor } from './patterns.ts';
import type { Found } from './result.ts';
import { namesHolder, namesSubject } from './words.ts';

const mostCandidates = 5000;
const mostBytes = { source: 512 * 1024, data: 8 * 1024 * 1024 };
const mostMaybes = 10;

/** The likely balance tables under `top`, a folder with its slash or "". Each has been read as `check` will read it. */
export async function findTables(
  head: Snapshot,
  base: Snapshot | undefined,
  top: string,
): Promise<Pick<Found, 'tables' | 'maybeTables' | 'leftOut' | 'unread'>> {
  const promise = (path: string): number => Number(namesSubject(path)) * 2 + Number(namesHolder(path));
  const candidates = head.paths
    .filter((path) => path.startsWith(top) && isCandidate(path.slice(top.length)) && !isBuilt(path, head))
    .map((file) => ({ file, promise: promise(file) }))
    .sort((a, b) => b.promise - a.promise);
  const rated = new Map<string, Rating>();
  const leftOut: Found['leftOut'] = [];
  let unread = Math.max(0, candidates.length - mostCandidates);
  for (const { file } of candidates.slice(0, mostCandidates)) {
    if ((await head.size(file)) > mostBytes[isSource(file) ? 'source' : 'data']) {
      unread++;
      continue;
    }
    const alone = { paths: [file], read: () => head.read(file), size: () => head.size(file) };
    const { tables, unreadable } = await loadTables(alone, [`./${file}`]);
    const rating = tables[0] && rate({ ...tables[0], file: file.slice(top.length) });
    // A fault that the base has too only warns.
    const isNew = rating?.likelihood !== 'unlikely' && head.contentId(file) !== base?.contentId(file);
    const findings = isNew ? await inspectTables({ after: tables, changes: [] }) : [];
    const fault = unreadable[0] ?? findings.find(({ severity }) => severity === 'error');
    if (rating && !fault) rated.set(file, rating);
    const isMissed = rating
      ? rating.likelihood === 'likely'
      : /\.[ct]sv$/i.test(file) || namesSubject(posix.basename(file));
    if (fault && isMissed && !file.endsWith('.txt')) leftOut.push({ file, line: fault.line, message: fault.message });
  }
  const patterns = patternsFor(rated, head.paths, top);
  const taken = new Set([...patterns.values()].flat());
  const maybes = [...rated].filter(([file, { likelihood }]) => likelihood === 'maybe' && !taken.has(file));
  return {
    tables: [...patterns.keys()],
    maybeTables: maybes.slice(0, mostMaybes).map(([file]) => file),
    leftOut,
    unread,
  };
}

/** JavaScript that is committed beside the TypeScript that it was compiled from. */
function isBuilt(path: string, head: Snapshot): boolean {
  return path.endsWith('.js') && head.contentId(path.replace(/js$/, 'ts')) !== undefined;
}
