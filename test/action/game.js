/** A duel of dice, small enough to play in no time. The hero wins about half of the time at 6 damage, and rarely at 9. */
export const game = {
  'units.csv': units(6),
  'README.md': 'A game.\n',
  'sim.mjs': `export function play({ data }) {
  const [hero, ghoul] = data['units.csv'].map((unit) => ({ ...unit }));
  const roll = (sides) => 1 + Math.floor(Math.random() * sides);
  while (hero.hp > 0 && ghoul.hp > 0) {
    const [attacker, defender] = roll(2) === 1 ? [hero, ghoul] : [ghoul, hero];
    defender.hp -= roll(attacker.damage);
  }
  return { won: hero.hp > 0 };
}
`,
  'targets/gate.yml': `version: 1
tables: [units.csv]
harness: { module: sim.mjs }
playtests:
  casual:
    bands:
      won: { min: 35%, max: 65% }
notes: { pullRequest: true }
`,
};

export function units(damage, hp = 60) {
  return `name,hp,damage\nHero,60,6\nGhoul,${hp},${damage}\n`;
}
