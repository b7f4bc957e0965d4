import type { Dice } from './dice.ts';
import { type Fighter, heal, type Status } from './fighters.ts';
import type { Ability, Balance } from './tables.ts';

export type Rules = Balance['combat'];

export function triggered(ability: Ability, self: Fighter, foe: Fighter, turn: number, rules: Rules): boolean {
  switch (ability.trigger) {
    case 'always':
      return true;
    case 'opening':
      return turn === 1;
    case 'wounded':
      return self.hp < self.maxHp * rules.woundedBelow;
    case 'foeWounded':
      return foe.hp < foe.maxHp * rules.woundedBelow;
    default:
      throw new Error(`${ability.name} has an unknown trigger: ${ability.trigger}`);
  }
}

/** One hit's damage before the dice. Armour stops steel and ward stops magic. */
export function hitSize(ability: Ability, self: Fighter, foe: Fighter, rules: Rules): number {
  const pierced = ability.effect === 'pierce' ? ability.amount / 100 : 0;
  const defence = (ability.school === 'magic' ? foe.ward : foe.armour) * (1 - pierced);
  const mood = (self.rage.turns > 0 ? 1 + self.rage.amount : 1) * (self.weaken.turns > 0 ? 1 - self.weaken.amount : 1);
  return (self.damage * (ability.power / 100) * mood * rules.armourScale) / (rules.armourScale + defence);
}

export function useAbility(ability: Ability, self: Fighter, foe: Fighter, rules: Rules, dice: Dice): void {
  if (ability.hits > 0 && dice.roll() >= self.accuracy) return;
  if (ability.effect === 'dispel') foe.shield = foe.rage.turns = 0;
  let dealt = 0;
  for (let hit = 0; hit < ability.hits; hit++) {
    const luck = (1 + rules.spread * (2 * dice.roll() - 1)) * (dice.roll() < self.crit ? rules.critMultiplier : 1);
    const damage = hitSize(ability, self, foe, rules) * luck;
    const blocked = Math.min(foe.shield, damage);
    foe.shield -= blocked;
    foe.hp -= damage - blocked;
    foe.hurtBy = ability.name;
    dealt += damage - blocked;
  }
  applyEffect(ability, self, foe, dealt, dice);
}

function applyEffect(ability: Ability, self: Fighter, foe: Fighter, dealt: number, dice: Dice): void {
  const share = ability.amount / 100;
  switch (ability.effect) {
    case 'stun':
      if (dice.roll() < share) foe.stunned = ability.turns;
      return;
    case 'weaken':
      return inflict(foe.weaken, share, ability.turns);
    case 'poison':
      return inflict(foe.poison, self.damage * share, ability.turns);
    case 'rage':
      // The turn spent shouting does not count.
      return inflict(self.rage, share, ability.turns + 1);
    case 'drain':
      return heal(self, dealt * share);
    case 'heal':
      return heal(self, self.damage * share);
    case 'shield':
      self.shield = self.damage * share;
      return;
    case 'none':
    case 'pierce':
    case 'dispel':
      return;
    default:
      throw new Error(`${ability.name} has an unknown effect: ${ability.effect}`);
  }
}

function inflict(status: Status, amount: number, turns: number): void {
  status.amount = amount;
  status.turns = turns;
}
