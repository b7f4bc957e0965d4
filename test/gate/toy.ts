import { dice } from '../support/dice.js';
import { repo } from '../support/repo.ts';

/**
 * A game whose true rates can be read off its table: `won` comes with chance `hero.skill − cave.danger`.
 * With `reshuffle`, any edit to the table changes every run's dice, as in a real-time game.
 */
export const rules = `
import { readFileSync } from 'node:fs';
const text = readFileSync('balance.json', 'utf8');
const balance = JSON.parse(text);
const salt = balance.reshuffle ? [...JSON.stringify(balance)].reduce((hash, c) => Math.imul(hash, 31) + c.charCodeAt(0) | 0, 7) : 0;
${dice}
export function play({ scenario, params, seed }) {
  const roll = dice(seed ^ salt);
  const trap = balance.trap?.armed > 0 && balance.trap.hidden > 0 ? 0.3 : 0;
  const chance = balance.hero.skill - balance.cave.danger - trap - (params.mistakes ?? 0);
  const won = roll() < chance;
  const turns = 1 + Math.floor(roll() * balance.cave.length);
  return { won, turns, grade: won ? (turns < 5 ? 'A' : 'B') : 'F', moves: won ? turns : null, loot: { gold: turns * 2 }, ghost: null };
}
export function duel({ a, b, seed }) {
  const roll = dice(seed ^ salt);
  const [first, second] = [a, b].map((id) => balance.roster.find((entry) => entry.id === id).power);
  if (balance.stalemate) return { winner: 'draw', turns: Math.ceil(roll() * 9) };
  return { winner: roll() < first / (first + second) + (balance.seatBias ?? 0) ? 'a' : 'b', turns: 2 + Math.ceil(roll() * 9) };
}
`;

export const balance = (edits = {}) => ({
  hero: { skill: 0.75 },
  cave: { danger: 0.2, length: 20 },
  shop: { price: 10 },
  roster: ['knight', 'mage', 'rogue'].map((id) => ({ id, power: 100 })),
  ...edits,
});

export const gate = (rest, harness = { module: 'sim.mjs' }) => ({
  version: 1,
  tables: ['balance.json'],
  harness,
  ...rest,
});
export const casual = (bands, more = {}) => gate({ playtests: { casual: { bands } }, ...more });
export const winBand = { won: { min: '45%', max: '65%' } };

/** A repository of the toy game, on a branch off main. */
export function toy(config, table = {}, files = {}) {
  const game = repo({ 'sim.mjs': rules, 'balance.json': balance(table), 'targets/gate.yml': config, ...files });
  game.git('checkout', '-q', '-b', 'change');
  return game;
}

export const bandOf = (report, id) => report.bands.find((band) => band.id === id);
export const rulesOf = (report, ...severities) =>
  report.findings
    .filter(({ severity }) => severities.length === 0 || severities.includes(severity))
    .map(({ rule }) => rule);
