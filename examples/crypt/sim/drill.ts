import { fight } from './combat.ts';
import { Dice } from './dice.ts';
import { drawPack, dungeonOf, outfit, type Params } from './dungeon.ts';
import { enemyFighter, recover } from './fighters.ts';
import { blowsToFell } from './forecast.ts';
import { balanceOf, type Data } from './tables.ts';

const dummies = 12;

/** Counts the plain blows that fell a row of enemies who do not hit back, by the real engine or by the forecast. */
export function drill(data: Data, params: Params & { forecast?: boolean }, seed: number): { blows: number } {
  const { combat } = balanceOf(data);
  const dice = new Dice(seed);
  const hero = outfit(data, params, dice);
  hero.moves.length = 1;
  let blows = 0;
  for (const enemy of drawPack(data, dungeonOf(data, params.tier), dummies, dice)) {
    if (params.forecast) blows += blowsToFell(hero, enemy, combat);
    else blows += fight(hero, [{ ...enemyFighter(data, enemy), moves: [] }], combat, dice);
    recover(hero);
  }
  return { blows };
}
