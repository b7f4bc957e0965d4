import { type Rules, useAbility } from './abilities.ts';
import type { Dice } from './dice.ts';
import type { Fighter } from './fighters.ts';
import { chooseMove } from './players.ts';

/** Fights until one side falls or time runs out, and returns the turns taken. The hero takes the foes in order. */
export function fight(hero: Fighter, foes: Fighter[], rules: Rules, dice: Dice): number {
  let target = foes.find(alive);
  let turn = 0;
  while (target && alive(hero) && turn < rules.maxTurns) {
    turn++;
    const heroFirst = dice.roll() * (hero.speed + target.speed) < hero.speed;
    if (heroFirst) act(hero, target, turn, rules, dice);
    for (const foe of foes) act(foe, hero, turn, rules, dice);
    if (!heroFirst) act(hero, target, turn, rules, dice);
    target = foes.find(alive);
  }
  return turn;
}

export function alive(fighter: Fighter): boolean {
  return fighter.hp > 0;
}

function act(self: Fighter, foe: Fighter, turn: number, rules: Rules, dice: Dice): void {
  if (!alive(self) || !alive(foe)) return;
  if (self.poison.turns > 0) {
    self.poison.turns--;
    self.hp -= self.poison.amount;
    self.hurtBy = 'poison';
    if (!alive(self)) return;
  }
  const move = self.stunned > 0 ? undefined : chooseMove(self, foe, turn, rules, dice);
  if (move) {
    move.uses++;
    move.readyOn = turn + 1 + move.ability.cooldown;
    useAbility(move.ability, self, foe, rules, dice);
  }
  if (self.stunned > 0) self.stunned--;
  if (self.weaken.turns > 0) self.weaken.turns--;
  if (self.rage.turns > 0) self.rage.turns--;
}
