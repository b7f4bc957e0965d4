import { posix } from 'node:path';
import { isSource } from '../../tables/source-code.ts';
import { isGameCode } from './candidates.ts';
import type { Code } from './code.ts';
import type { Rating } from './likelihood.ts';

export interface Usage {
  code: Code;
  /** The files that the team's balance scripts run. */
  entries: readonly string[];
  /** False for an engine that finds its data without being told where. */
  namesItsData: boolean;
}

export function likelyIn(rated: ReadonlyMap<string, Rating>): string[] {
  return [...rated].flatMap(([path, { likelihood }]) => (likelihood === 'likely' ? path : []));
}

/** Rates the files again, by how the game's code uses them. Paths are relative to the game's folder. */
export function rateByUse(rated: ReadonlyMap<string, Rating>, usage: Usage): Map<string, Rating> {
  const { code, entries } = usage;
  const likely = likelyIn(rated);
  const played = code.reach(entries);
  const imported = new Set(likely.flatMap((path) => code.uses(path)));
  const raised = [...rated].flatMap(([path, { holds }]) =>
    (holds.stats && played.has(path)) || (holds.settings && (played.has(path) || imported.has(path))) ? path : [],
  );
  const taken = [...new Set([...likely, ...raised])];
  const isRead = readerOf(code, new Set(entries.flatMap((path) => code.uses(path))));
  const unused = taken.filter((path) => !isSource(path) && !isRead(path));
  // Where no table at all is seen to be read, the data is loaded in a way that does not show, as a mod's is.
  const used = code.reach([...code.programs]);
  const isSeen = taken.some((path) => (isSource(path) ? used.has(path) : isRead(path)));
  const lowered = new Set(usage.namesItsData && isSeen ? unused : []);
  const result = new Map(rated);
  for (const path of taken)
    result.set(path, { ...rated.get(path)!, likelihood: lowered.has(path) ? 'maybe' : 'likely' });
  return result;
}

/** Whether the game names a data file, or a folder that it could list or build the path from. */
function readerOf(code: Code, direct: ReadonlySet<string>): (path: string) => boolean {
  // Beside src/, scripts/ holds tools. Without it, scripts/ may be the game.
  const hasSrc = [...code.programs].some((path) => path.startsWith('src/'));
  const isGames = (path: string): boolean => isGameCode(path) && !(hasSrc && path.startsWith('scripts/'));
  const strings = [...code.programs].filter(isGames).flatMap((path) => code.mentions(path));
  const names = new Set(strings.map((text) => posix.basename(text.replace(/[?#].*/, ''))));
  const folders = [...new Set(strings.filter((text) => text.includes('/')).map(folderIn))].filter(Boolean);
  return (path) => {
    const { base, name } = posix.parse(path);
    return (
      direct.has(path) ||
      names.has(base) ||
      names.has(name) ||
      folders.some((folder) => `/${path}`.includes(`/${folder}/`))
    );
  };
}

/** "data" for `../data/`, `${root}/data/${name}.csv` and `data/*.csv`. A route such as `/api/data` stays whole. */
function folderIn(text: string): string {
  return text.replace(/^((\.{0,2}|[@~]|\$\{[^}]*\})\/|\$\{[^}]*\})+/, '').replace(/\/([^/]*[*{%].*)?$/, '');
}
