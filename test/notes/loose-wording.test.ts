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

describe('terse commit messages', () => {
  const roster = {
    gunner: { name: 'Gunner', hp: 100, damage: 12, burst: 3, fireDelay: 40, speedBoost: 2, mendStep: 5, accel: 4 },
    u17: { name: 'Old Faithful', damage: 30, hp: 80, grip: 3 },
    lamp: { glowCooldown: 9 },
    depot: { name: 'Depot', ingredients: { plank: 8 } },
    harpoon_a: { flightTime: 6 },
    w9: { type: 'harpoon', flightTime: 6 },
    w10: { type: 'mortar', flightTime: 6 },
  };
  const flights = { 'harpoon_a.flightTime': 4, 'w9.flightTime': 4, 'w10.flightTime': 4 };

  test.each([
    ['Gunner damage 12x3 -> 14x3', 'ok', { 'gunner.damage': 14 }],
    ['Gunner damage 12x3 -> 15x3', 'wrong-number', { 'gunner.damage': 14 }],
    ['Gunner damage 12x3 -> 12x4', 'ok', { 'gunner.burst': 4 }],
    ['Gunner damage 4 x 3 -> 5 x 3', 'ok', { 'gunner.damage': 15 }],
    ['Gunner damage 12+30 -> 14+60', 'ok', { 'gunner.damage': 14 }],
    ['Gunner: + 20 hp', 'ok', { 'gunner.hp': 120 }],
    ['Nerf Gunner speed boost', 'ok', { 'gunner.speedBoost': 1 }],
    ['Buff Gunner mend rate', 'ok', { 'gunner.mendStep': 8 }],
    ['Buff Gunner', 'ok ok', { 'gunner.fireDelay': 30, 'gunner.accel': 5 }],
    ['Raise Gunner damage (it should at least dent a wall)', 'ok', { 'gunner.damage': 14 }],
    ['Raise Gunner damage (maybe)', 'silent', { 'gunner.damage': 14 }],
    ['Gunner pass\n\nMore damage\nLess health', 'ok ok', { 'gunner.damage': 14, 'gunner.hp': 90 }],
    ['Gunner pass\n\nMore damage', 'ok silent', { 'gunner.damage': 14, 'u17.damage': 35 }],
    [
      'Gunner\n\nMore damage\n\nOld Faithful\nLess health',
      'ok silent phantom',
      { 'gunner.damage': 14, 'gunner.hp': 90 },
    ],
    ['Reduce the cost of the Depot', 'ok', { 'depot.ingredients.plank': 6 }],
    ['lower the flare cooldown', 'ok', { 'lamp.glowCooldown': 6 }],
    ['Harpoon flight time 6 -> 4', 'ok ok silent', flights],
    ['Shorten harpoon flight time', 'ok unclear unclear', flights],
    ['nerf that silly revolver', 'unclear unclear', { 'u17.damage': 25, 'u17.grip': 2 }],
    ['nerf that silly revolver', 'silent', { 'u17.damage': 35 }],
    ['nerf that silly revolver', 'unclear unclear', { 'u17.damage': 25, 'gunner.damage': 10 }],
    [
      'nerf that silly revolver\n\nDepot plank cost 8 -> 6',
      'silent silent ok',
      { 'u17.damage': 25, 'gunner.damage': 10, 'depot.ingredients.plank': 6 },
    ],
    ['assorted nerfs', 'silent silent', { 'u17.damage': 25, 'gunner.damage': 10 }],
    ['slightly nerf that silly revolver', 'silent', { 'u17.damage': 15 }],
    ['improve the lobby screen', 'silent', { 'u17.damage': 35 }],
  ])('%j is %s', async (notes, expected, edits) => {
    expect(await statuses(roster, edits, notes)).toBe(expected);
  });

  test('a part that holds the name of the whole is no rival to the other parts', async () => {
    const plane = { p1: { Tooltip: { Name: 'Kestrel' }, Pool: { Name: 'primary', Ammo: 6 } } };
    expect(await statuses(plane, { 'p1.Pool.Ammo': 8 }, 'Increase Kestrel ammo')).toBe('ok');
  });
});

describe('commit messages that speak loosely', () => {
  const town = {
    pike: { name: 'Pikeman', hp: 100, damage: 20, cost: 50, speed: 10, sight: 6, range: 5 },
    bard: { name: 'Bard', hp: 60, cost: 80 },
    u3: { hp: 300, cost: 400, speed: 20 },
    u4: { hp: 200, cost: 500, speed: 8 },
    silo: { name: 'Silo', prices: { clay: 50 }, grain: 500 },
    relics: { count: 3 },
  };

  test.each([
    ['Revert "Pikeman damage 18 -> 20"', 'ok', { 'pike.damage': 18 }],
    ['Revert "Pikeman damage 16 -> 20"', 'wrong-number', { 'pike.damage': 18 }],
    ['Revert "balance: buff Pikeman"', 'ok', { 'pike.damage': 18 }],
    ['Revert "Raise Pikeman damage"', 'wrong-direction', { 'pike.damage': 22 }],
    ['Revert "Raise Pikeman damage by 11%"', 'ok', { 'pike.damage': 18 }],
    ['Revert "Revert "Pikeman damage 20 -> 22""', 'ok', { 'pike.damage': 22 }],
    ['Revert "Buff Pikeman"\n\n- damage is 18', 'ok', { 'pike.damage': 18 }],
    ['Undo the Pikeman buff', 'ok', { 'pike.damage': 18 }],
    ['Raise Pikeman health too', 'ok', { 'pike.hp': 110 }],
    ['Nerf Pikeman (was too good)', 'ok', { 'pike.hp': 90 }],
    ['Lower Pikeman health if veteran', 'ok', { 'pike.hp': 90 }],
    ['Tone down the Pikeman', 'ok', { 'pike.damage': 18 }],
    ['Pikeman sees further', 'ok', { 'pike.sight': 8 }],
    ['Pikeman was too cheap', 'unclear silent', { 'pike.cost': 60, 'bard.cost': 90 }],
    ['Pikeman should cost less', 'unclear', { 'pike.cost': 40 }],
    ['Pikeman should cost less', 'silent', { 'pike.cost': 60 }],
    ['We should make the Pikeman cost less', 'silent', { 'pike.cost': 40 }],
    ['Change the siege ram cost', 'unclear silent', { 'u3.cost': 600, 'u3.hp': 350 }],
    ['More Pikeman armor', 'unclear silent', { 'pike.hp': 120, 'pike.damage': 25 }],
    ['Make the Silo cheaper', 'ok silent', { 'silo.prices.clay': 40, 'silo.grain': 400 }],
    ['Raise the health of the Pikeman and its escorts', 'ok unclear', { 'pike.hp': 120, 'u3.hp': 350 }],
    ['Raise the health of the Pikeman and its escorts', 'ok silent', { 'pike.hp': 120, 'u3.hp': 250 }],
    ['Raise the health of the Pikeman and its escorts', 'ok silent', { 'pike.hp': 120, 'u3.cost': 450 }],
    ['Raise the health of the Pikeman', 'ok silent', { 'pike.hp': 120, 'u3.hp': 360 }],
    ['Lower Pikeman speeds', 'ok unclear silent', { 'pike.speed': 5, 'u3.speed': 10, 'u4.speed': 7 }],
    ['Rework the Pikeman and the Bard. Raise their cost.', 'ok ok', { 'pike.cost': 60, 'bard.cost': 90 }],
    ['Nerf Juggernaut\n\nBard cost 80 -> 90', 'unclear ok', { 'u3.hp': 250, 'bard.cost': 90 }],
    ['adjust relic cost', 'unclear', { 'u3.cost': 420 }],
    ['adjust relic cost', 'silent', { 'u3.cost': 600 }],
    ['Removed Pikeman range', 'unclear', { 'pike.range': 7 }],
  ])('%j is %s', async (notes, expected, edits) => {
    expect(await statuses(town, edits, notes)).toBe(expected);
  });

  test('a key above the entities names their stat', async () => {
    const files = (clay) => ({
      'town.json': { costs: { kiln: { clay }, well: { clay: 4 } }, yields: { kiln: { brick: 2 }, well: { water: 1 } } },
    });
    const { verdicts } = check(await diffOf(files(10), files(8)), 'Lower the kiln cost');
    expect(verdicts.map(({ status }) => status)).toEqual(['ok']);
  });
});
