import { describe, expect, test } from '@jest/globals';
import { check, diffOf, statuses } from './game.ts';

const game = {
  rider: { name: 'Rider', hp: 200, speed: 50, turnSpeed: 10, chargeTicks: 250, stunDuration: 50 },
  lanc: { hp: 100, speed: 40 },
  n7: { name: 'Venomous Slinger', hp: 300, speed: 30, tooltip: 'Boosts the speed of allies by 15%' },
  tug: { name: 'Mule', description: 'Hauler', buildcostmetal: 800, maxdamage: 1000, frostnova: { tiles: 2 } },
  barge: { name: 'Ox', description: 'Hauler', buildcostmetal: 900 },
  AuraEffect: { SpeedMultiplier: { Modifier: 115 } },
  KeepCannon2: { reloadDelay: 20, spread: 300, damage: { rider: 50 } },
  AcidBomb: { dmg: { wood: 60 } },
  PitTrap1: { damage: 80 },
};

test.each([
  ['Reduced Rider/Lancer speed.', 'ok ok', { 'rider.speed': 45, 'lanc.speed': 36 }],
  ['Reduced Rider, Lancer and Venom Slinger HP by 10%', 'ok ok ok', { 'rider.hp': 180, 'lanc.hp': 90, 'n7.hp': 270 }],
  ['Reduced Rider, Lancer and Venom Slinger HP by 10%', 'ok silent', { 'rider.hp': 180, 'rider.speed': 45 }],
  [
    'Raised speed and health of the Rider and the Venomous Slinger',
    'ok ok ok ok',
    { 'rider.speed': 55, 'rider.hp': 220, 'n7.speed': 33, 'n7.hp': 330 },
  ],
  ['Turn Riders into scouts and buff their stats', 'ok', { 'rider.hp': 220 }],
  ["I've lowered the damage", 'ok', { 'PitTrap1.damage': 70 }],
  ['Nerf Rider + Mule', 'ok ok', { 'rider.hp': 180, 'tug.buildcostmetal': 900 }],
  ['Mule metal cost raised to 850', 'ok', { 'tug.buildcostmetal': 850 }],
  ['Mule metal cost raised to 880', 'wrong-number', { 'tug.buildcostmetal': 850 }],
  [
    'Haulers cost 10% more.\nThe Ox retains its lead.',
    'ok ok',
    { 'tug.buildcostmetal': 880, 'barge.buildcostmetal': 990 },
  ],
  ['Mule health -25%', 'unclear', { 'tug.maxdamage': 750 }],
  ['Rider health cut to 1/4 of the original value', 'ok', { 'rider.hp': 50 }],
  ['Rider health cut to a third', 'wrong-number', { 'rider.hp': 100 }],
  ['Raised Rider health back to 260', 'wrong-number', { 'rider.hp': 240 }],
  ['Rider speed increased', 'ok unclear', { 'rider.speed': 55, 'rider.turnSpeed': 11 }],
  ['Rider turn rate slightly increased', 'understated', { 'rider.turnSpeed': 14 }],
  ['Reduced Keep Cannon splash radius', 'ok', { 'KeepCannon2.spread': 250 }],
  ['Reduced Acid Bombing damage against buildings', 'ok', { 'AcidBomb.dmg.wood': 40 }],
  ['Widened the Frost Nova reach', 'unclear', { 'tug.frostnova.tiles': 3 }],
  ['Increased the Big Gun reload delay', 'ok', { 'KeepCannon2.reloadDelay': 30 }],
  ['Reduced the damage of certain siege tools', 'unclear', { 'PitTrap1.damage': 60 }],
  ['Reduced the damage of certain siege tools', 'silent', { 'PitTrap1.damage': 90 }],
  ['Rider speed 50 → 40', 'ok silent', { 'rider.speed': 40, 'KeepCannon2.damage.rider': 40 }],
  [
    'Venomous Slinger speed boost 15% → 10%',
    'ok ok',
    { 'n7.tooltip': 'Boosts the speed of allies by 10%', 'AuraEffect.SpeedMultiplier.Modifier': 110 },
  ],
  ['Rider stun duration up by 2s', 'unclear', { 'rider.stunDuration': 85 }],
  [
    'Rider charge 10s → 12s. Rider stun duration up by 2s',
    'ok wrong-number',
    { 'rider.chargeTicks': 300, 'rider.stunDuration': 85 },
  ],
])('%j is %s', async (notes, expected, edits) => {
  expect(await statuses(game, edits, notes)).toBe(expected);
});

describe('a file for each unit', () => {
  const unit = (armor) => `<unit><armor value="${armor}"/><sight value="9"/></unit>`;
  const files = (armor) => ({ 'stone_golem.xml': unit(armor), 'imp.xml': unit(armor) });

  test('the file names the entity, and the element the stat', async () => {
    const diff = await diffOf(files(20), files(15));
    const { verdicts } = check(diff, 'Stone golem armor lowered');
    const byFile = Object.fromEntries(diff.changes.map(({ file }, at) => [file, verdicts[at].status]));
    expect(byFile).toEqual({ 'stone_golem.xml': 'ok', 'imp.xml': 'silent' });
  });
});
