export interface Ability {
  name: string;
  school: 'steel' | 'magic' | 'none';
  /** Damage of each hit, in percent of a plain blow. */
  power: number;
  hits: number;
  cooldown: number;
  effect: 'none' | 'pierce' | 'stun' | 'weaken' | 'poison' | 'drain' | 'dispel' | 'heal' | 'shield' | 'rage';
  /** In percent: of a plain blow for poison, heal and shield, and a chance for stun. */
  amount: number;
  turns: number;
  trigger: 'always' | 'opening' | 'wounded' | 'foeWounded';
}

interface Body {
  name: string;
  hp: number;
  armour: number;
  ward: number;
  speed: number;
}

export type Hero = Body & { might: number; abilities: string };
export type Enemy = Body & { damage: number; ability: string; gold: number };

export interface Weapon {
  damage: number;
  accuracy: number;
  crit: number;
}

export interface Dungeon {
  name: string;
  tier: number;
  rooms: number;
  pack: number;
  foes: string;
  boss: string;
  parGold: number;
}

export interface Unlock {
  name: string;
  requires: string | null;
  cost: number;
  grants: 'level' | 'tier' | 'potion';
}

export interface Balance {
  combat: { spread: number; critMultiplier: number; armourScale: number; woundedBelow: number; maxTurns: number };
  arena: Weapon;
  levels: { hp: number; might: number };
  dungeon: Record<'rest' | 'potions' | 'potionHeal' | 'vaultGuards' | 'vaultGold' | 'goldKeptOnDeath', number>;
  grades: { A: number; B: number };
}

/** The gate's `data`: each table's content, by its path from the repository root. */
export type Data = Record<string, unknown>;

interface Rows {
  abilities: Ability;
  heroes: Hero;
  enemies: Enemy;
  weapons: Weapon & { name: string };
  dungeons: Dungeon;
  unlocks: Unlock;
}

const folder = 'examples/crypt';
const paths: Record<keyof Rows, string> = {
  abilities: `${folder}/data/abilities.csv`,
  heroes: `${folder}/data/heroes.csv`,
  enemies: `${folder}/data/enemies.csv`,
  weapons: `${folder}/data/weapons.csv`,
  dungeons: `${folder}/data/dungeons.csv`,
  unlocks: `${folder}/data/unlocks.csv`,
};
const balancePath = `${folder}/balance.json`;

export function balanceOf(data: Data): Balance {
  return data[balancePath] as Balance;
}

export function rowsOf<T extends keyof Rows>(data: Data, table: T): Rows[T][] {
  return data[paths[table]] as Rows[T][];
}

export function rowNamed<T extends keyof Rows>(data: Data, table: T, name: string): Rows[T] {
  const row = rowsOf(data, table).find((row) => row.name === name);
  if (!row) throw new Error(`${paths[table]} has no row named ${name}`);
  return row;
}

export function namesIn(cell: string | null): string[] {
  return cell ? cell.split('|') : [];
}
