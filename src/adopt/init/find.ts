import type { Snapshot } from '../../git/snapshot.ts';
import { findChangelogs } from './changelogs.ts';
import { readCode } from './code.ts';
import type { GameFolder } from './game-folder.ts';
import { languageOf } from './language.ts';
import type { Found } from './result.ts';
import { findScripts } from './scripts.ts';
import { chooseTables, rateFiles } from './tables.ts';
import { likelyIn, rateByUse } from './usage.ts';

/** All that a game has for the gate to use. What its files hold points to its scripts, and those to more tables. */
export async function findInGame(game: GameFolder, head: Snapshot, base: Snapshot | undefined): Promise<Found> {
  const language = await languageOf(game);
  const code = await readCode(game);
  const { ratings, ...rest } = await rateFiles(head, base, game.top);
  const { scripts, entries } = await findScripts(game, code, new Set(likelyIn(ratings)));
  const namesItsData = language === 'javascript' || language === 'typescript';
  const tables = chooseTables(rateByUse(ratings, { code, entries, namesItsData }), head.paths, game.top);
  return { language, ...tables, ...rest, scripts, changelogs: findChangelogs(game) };
}
