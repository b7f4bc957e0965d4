import type { Rules } from './abilities.ts';
import type { Fighter } from './fighters.ts';
import type { Enemy } from './tables.ts';

/**
 * The fast simulator: about how many plain blows fell an enemy, with no dice. Players size up a vault with it, and the
 * gate holds it to the real engine.
 */
export function blowsToFell(hero: Fighter, enemy: Enemy, rules: Rules): number {
  const hit = (hero.damage * rules.armourScale) / (rules.armourScale + enemy.armour);
  const mean = 1 + hero.crit * (rules.critMultiplier - 1);
  const meanSquare = (1 + rules.spread ** 2 / 3) * (1 + hero.crit * (rules.critMultiplier ** 2 - 1));
  const overkill = (hit * meanSquare) / (2 * mean);
  return (enemy.hp + overkill) / (hit * mean * hero.accuracy);
}

/** The health that a pack is likely to cost. Each foe keeps hitting until its own turn to fall. */
export function likelyWounds(hero: Fighter, pack: Enemy[], rules: Rules): number {
  let turns = 0;
  let wounds = 0;
  for (const enemy of pack) {
    turns += blowsToFell(hero, enemy, rules);
    wounds += (turns * enemy.damage * rules.armourScale) / (rules.armourScale + hero.armour);
  }
  return wounds;
}
