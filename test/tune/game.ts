import { dice } from '../support/dice.js';
import { repo } from '../support/repo.ts';

/** A game whose true rates can be read off its tables. A hero's strength is `power`, scaled by his `style`. */
const rules = `
${dice}
export function play({ scenario, seed, data }) {
  const { hero, cave, swamp } = data['balance.json'];
  if (hero.skill > 100) throw new Error('Nobody is that skilled');
  const danger = scenario === 'swamp' ? swamp.danger : cave.danger + cave.gloom;
  return { won: 100 * dice(seed)() < hero.skill - danger };
}
const styles = { plain: (power) => power, cursed: () => 35, blessed: (power) => 1.1 * power, mad: (power) => 4 * power };
export function duel({ a, b, seed, data }) {
  const [first, second] = [a, b].map((name) => {
    const { power, style } = data['heroes.csv'].find((row) => row.name === name);
    return styles[style](power) * (style === 'plain' ? 1 : data['balance.json'].magic / 100);
  });
  return { winner: dice(seed)() < first / (first + second) ? 'a' : 'b' };
}
`;

export const balance = (edits = {}) => ({
  hero: { skill: 75 },
  cave: { danger: 15, gloom: 5 },
  swamp: { danger: 20 },
  shop: { price: 10, rent: 200 },
  magic: 100,
  ...edits,
});

const names = ['Knight', 'Mage', 'Rogue', 'Monk', 'Witch', 'Bard', 'Druid', 'Thief'];

/** As a spreadsheet saves it: with a byte order mark, CRLF and no last line end. */
export const heroes = (edits = {}) =>
  '\ufeffname,power,style,lore\r\n' +
  names
    .map((name) => `${name},${edits[name] ?? '100,plain'},"The ${name} lifts an old curse, and prays."`)
    .join('\r\n');

const won = { won: { min: '45%', max: '65%' } };
export const playtests = { cave: { bands: won }, swamp: { bands: won } };
export const arena = { roster: { table: 'heroes.csv' }, independent: true, winRate: { min: '40%', max: '60%' } };

/** A repository of that game, on a branch off main. */
export function game(config, files = {}) {
  const made = repo({
    'sim.mjs': rules,
    'balance.json': balance(),
    'heroes.csv': heroes(),
    'targets/gate.yml': {
      version: 1,
      tables: ['balance.json', 'heroes.csv'],
      harness: { module: 'sim.mjs' },
      ...config,
    },
    ...files,
  });
  made.git('checkout', '-q', '-b', 'change');
  return made;
}

export const tune = (made, ...args) => made.json(['tune', '--jobs', '1', ...args]);
export const valuesOf = ({ edits }) =>
  Object.fromEntries(edits.map(({ address, after }) => [address.replace(/.*:/, ''), after]));
