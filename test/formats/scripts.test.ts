import { describe, expect, test } from '@jest/globals';
import { changed, changesOf, plain, set } from './tables.ts';

/** `@` marks the figure that is tuned from 12 to 18. */
const tuned = (file, code) => changed(file, code.replace('@', '12'), code.replace('@', '18'));

describe('a tuned figure is found, and can be set by its address', () => {
  test.each([
    ['a.ts', 'export const ENEMIES = { ghoul: { damage: @ } } as const;', 'ENEMIES.ghoul.damage'],
    ['a.ts', 'const HP: number = <number>@;', 'HP'],
    ['a.ts', 'export default { tax: @ } satisfies Config;', 'tax'],
    ['a.ts', 'export default [{ id: "rat", hp: @ }];', 'default.rat.hp'],
    ['a.ts', 'export = { tax: @ };', 'tax'],
    ['a.ts', 'export const enum Cost { Free, Low = @ }', 'Cost.Low'],
    ['a.ts', 'namespace Game.Units { export const HP = @; }', 'Game.Units.HP'],
    ['a.ts', 'export class Imp { static readonly HP = @; }', 'Imp.HP'],
    ['a.ts', 'class Imp { private speed = @; }', 'Imp.speed'],
    ['a.ts', 'class Imp { constructor(public hp = @) {} }', 'Imp.hp'],
    ['a.ts', 'const T: Record<Kind, number> = { [Kind.Fire]: @ };', 'T.Fire'],
    ['a.tsx', 'const T = { icon: <Icon size="s" />, hp: @ }; const View = () => <b>{T.hp + 1}</b>;', 'T.hp'],
    ['a.js', 'class Imp extends Unit { constructor(x) { super(); this.x = x; this.hp = @; } }', 'Imp.hp'],
    ['a.js', 'const ghoul = { hp: @ }; module.exports = { ghoul };', 'ghoul.hp'],
    ['a.js', 'const ghoul = { hp: @ }; export default ghoul;', 'ghoul.hp'],
    ['a.js', 'exports.tax = @;', 'tax'],
    [
      'a.ts',
      'class Deck { load() { const all = [{ id: "zap", cost: 1, hit: @ }, { id: "jab", cost: 2 }]; all.forEach(add); } }',
      'Deck.load.all.zap.hit',
    ],
    [
      'a.js',
      'function robot(kind) { const base = { move: 3, hit: @, armor: 1 }; return kit(kind, base); }',
      'robot.base.hit',
    ],
    ['a.lua', 'function M.load() local imp = { move = 3, hit = @, armor = 1 }; add(imp) end', 'load.imp.hit'],
    ['a.js', 'window.Game = window.Game || {}; Game.tax = @;', 'Game.tax'],
    ['a.js', 'const T = Object.freeze({ a: deepFreeze({ hp: @ }) });', 'T.a.hp'],
    ['a.js', 'const T = { imp: new Unit({ hp: @ }) };', 'T.imp.hp'],
    ['a.js', 'const T = [unit("imp", { hp: @ }), unit("rat", { hp: 1 })];', 'T.imp.hp'],
    ['a.js', 'const T = [new Gun("uzi", @)]; class Gun { constructor(name, damage) {} }', 'T.uzi.damage'],
    ['a.js', 'const T = new Map([["imp", { hp: @ }], [Kind.Rat, { hp: 1 }]]);', 'T.imp.hp'],
    ['a.js', 'const T = new Map(); T.set("imp", { hp: @ });', 'T.imp.hp'],
    ['a.js', 'const T = []; T.push({ id: "imp", hp: @ });', 'T.imp.hp'],
    ['a.js', 'const T = Object.assign({}, { hp: 1 }, { hp: @ });', 'T.hp'],
    ['a.js', 'const T = { ...imported, hp: @ };', 'T.hp'],
    ['a.js', 'const T = { __proto__: { constructor: @ } };', 'T.__proto__.constructor'],
    ['a.js', 'const [W, H] = [1, @];', 'H'],
    ['a.js', 'register("imp", { hp: @ });', 'register.imp.hp'],
    ['a.js', '(function () { "use strict"; var HP = @; })();', 'HP'],
    ['a.js', '(function (root, make) { root.T = make(); })(this, function () { return { hp: @ }; });', 'hp'],
    ['a.js', 'const T = (() => { const local = 1; return { hp: @ }; })();', 'T.hp'],
    ['a.js', 'function createPlayer(x) { return { x, hp: @ }; }', 'createPlayer.hp'],
    ['a.js', 'const T = { hp: 1 }; if (HARD) { T.hp = @; }', 'if HARD.T.hp'],
    ['a.lua', 'return { ghoul = { hp = @ } }', 'ghoul.hp'],
    ['a.lua', 'return { { id = "rat", hp = @ } }', 'return.rat.hp'],
    ['a.lua', 'local M = {}\nM.__index = M\nM.units = {}\nM.units["imp"] = { hp = @ }\nreturn M', 'M.units.imp.hp'],
    ['a.lua', 'local HP <const> = @', 'HP'],
    ['a.lua', 'TUNING.WILSON_HEALTH = @', 'TUNING.WILSON_HEALTH'],
    ['a.lua', 'data:extend{ { type = "gun", name = "uzi", range = @ } }', 'data.extend.uzi.range'],
    ['a.lua', 'local T = {}\ntable.insert(T, { id = "imp", hp = @ })', 'T.imp.hp'],
    ['a.lua', 'local T = {}\nT[#T + 1] = { id = "imp", hp = @ }', 'T.imp.hp'],
    ['a.lua', 'Unit "imp" { hp = @ }', 'Unit.imp.hp'],
    ['a.lua', 'T = setmetatable({ "sword", [10] = @ }, Base)', 'T.10'],
  ])('%s: %s', async (file, code, path) => {
    expect(await tuned(file, code)).toEqual([`${path}: 12 → 18`]);
    expect(await set(file, code.replace('@', '12'), path, 18)).toBe(code.replace('@', '18'));
  });
});

test.each([
  ['a.js', 'const T = { wait: @ * 1000 };'],
  ['a.js', 'const BASE = 5; const T = { hp: BASE * @ };'],
  ['a.js', 'const BASE = @; const T = { hp: BASE * 2, all: [BASE] };'],
  ['a.js', 'const T = { hp: IMPORTED * @ };'],
  ['a.js', 'const T = { wait: seconds(@) };'],
  ['a.js', 'const T = { hp: hard ? @ : 3 };'],
  ['a.js', 'const T = { tip: `deals ${@ * n}` };'],
  ['a.js', 'const T = { damage: (level) => level * @ };'],
  ['a.js', 'const T = { onHit(target) { target.hp -= @; log(target); } };'],
  ['a.js', 'const T = { icon: <Icon size={@} /> };'],
  ['a.js', 'const T = [{ hp: 1 }].map((unit) => scale(unit, @));'],
  ['a.js', 'const T = item("axe").cost(@);'],
  ['a.js', 'export function xpFor(level) { return @ * level ** 2; }'],
  ['a.js', 'const T = { hp: @ }; T.hp *= 2;'],
  ['a.js', 'const T = { hp: 1 }; T.hp *= @;'],
  ['a.js', 'const T = { hp: @ }; T.hp = T.hp * 2;'],
  ['a.js', 'const T = { hp: @ }; if (hard) T.hp = 2;'],
  ['a.js', 'let hp = @; if (hard) hp = 2;'],
  ['a.js', 'const T = [{ hp: 1 }]; T[0].hp = @;'],
  ['a.js', 'const T = []; for (let i = 0; i < 3; i++) T.push({ hp: @ * i });'],
  ['a.js', '{ const HP = @; } { const HP = 1; }'],
  ['a.js', 'const base = { hp: @ }; const T = { imp: { ...base }, rat: base };'],
  ['a.js', 'const A = {}, B = { a: A, hp: @ }; A.b = B; A.self = A;'],
  ['a.lua', 'return { wait = @ * minute }'],
  ['a.lua', 'function M.xp(level) return @ * level ^ 2 end'],
  ['a.lua', 'return { use = function(unit) unit.hp = unit.hp + @ end }'],
])('a figure inside code is one change: %s: %s', async (file, code) => {
  expect(await tuned(file, code)).toHaveLength(1);
});

test.each([
  ['{ wait: 60*1000 }', '{ wait: 60_000 }'],
  ['{ mask: 0xff, drop: -.5 }', '{ mask: 255, drop: -(0.50) }'],
  ['{ hp: (A*2)+f( "x" ) }', "{ hp: A * 2 + /* why */ f('x',) }"],
  ['{ f: l=>l*2 }', '{ f(l) { return (l * 2); } }'],
  ['{ name: "a" + "b" }', '{ name: `ab` }'],
  ['{ hp: 5 }', 'Object.freeze({ hp: FIVE })'],
  ['{ use(t) { t.hp += 5; log(t) } }', '{ use(target) { target.hp += 5; } }'],
])('rewriting %s as %s is no change', async (before, after) => {
  expect(await changed('a.js', `const FIVE = 5, T = ${before}`, `const FIVE = 5, T = ${after}`)).toEqual([]);
});

test.each([
  ['A * (B + 1)', 'A * B + 1'],
  ['seconds(5)', 'minutes(5)'],
  ['Kind.Fire', 'Kind.Ice'],
  ['ONE', 'TWO'],
])('%s to %s is a change', async (before, after) => {
  const code = (value) => `const ONE = 1, TWO = 2, T = { x: ${value} };`;
  expect(await changed('a.js', code(before), code(after))).toHaveLength(1);
});

test('a constant lists the values that name it', async () => {
  const code = (base) => `const BASE = ${base};\nconst ENEMIES = { ghoul: { hp: BASE }, rat: { hp: 1 } };`;
  expect(await changesOf('a.js', code(10), code(12))).toMatchObject([
    { address: 'a.js:BASE', inheritedBy: [{ entity: 'ghoul', field: 'hp', before: 10, after: 12 }] },
  ]);
});

test('the program around the tables is left out, and nothing is run', async () => {
  const code = `import x from 'x'; const fs = require('fs'); const canvas = document.getElementById('game');
    export const HP = 5; function loop() { draw(1); step(2); } process.exit();`;
  expect(await plain('a.js', code)).toEqual({ HP: 5 });
});

test("a function's points, counters and directions are no tables, and its locals hide constants", async () => {
  const code = `const hp = 5;
    function step() { const at = { x: 4, y: 2 }, seen = { a: 0, b: 0, c: 0 }, ways = [[0, 1], [1, 2], [2, 1]]; go(); }
    function spawn() { const hp = roll(); const imp = { hp, move: 3, hit: 2, armor: 1 }; add(imp); }`;
  expect(await plain('a.js', code)).toEqual({ hp: 5, spawn: { imp: { hp: 'hp', move: 3, hit: 2, armor: 1 } } });
});

test('a parameter hides a constant of the same name', async () => {
  expect(await plain('a.js', 'const hp = 5; const make = (hp) => ({ hp, speed: 1 });')).toEqual({
    hp: 5,
    make: { hp: 'hp', speed: 1 },
  });
});

test.each([
  ['10_000', 2500000, '2_500_000'],
  ['0xFF', 171, '0xAB'],
  ['3.0', 4, '4.0'],
  ['.5', 0.25, '.25'],
  ['1e6', 2500000, '2.5e6'],
  ['-5', 3, '3'],
  ['10n', 12, '12n'],
  ['60 * 1000', 90000, '90 * 1000'],
  ['BASE * 2', 7, '7'],
  ['BASE*2.0', 'BASE * 3', 'BASE*3.0'],
  ['function (t) { t.hp -= 5; log(t); }', 'code using 8', 'function (t) { t.hp -= 8; log(t); }'],
  ["'old'", "it's", "'it\\'s'"],
  ['Kind.Fire', 'Kind.Ice', 'Kind.Ice'],
  ['IMPORTED', '5', '5'],
])('%s set to %s is %s', async (old, value, spelled) => {
  const code = (written) => `const BASE = 1, T = { x: ${written} };`;
  expect(await set('a.js', code(old), 'T.x', value)).toBe(code(spelled));
});

test('setting a shorthand field gives it a value of its own', async () => {
  expect(await set('a.js', 'const T = { hp };', 'T.hp', 2)).toBe('const T = { hp: 2 };');
});

test('a function cannot be set', async () => {
  await expect(set('a.js', 'const T = { f: (x) => x * 2 };', 'T.f', '3')).rejects.toThrow(/is a function/);
});

test("Lua's strings and operators are Lua's", async () => {
  const code = String.raw`return { a = "\195\169\x21\u{521D}", b = [==[
x]]y]==], c = 2 ^ 3, d = -7 % 3, e = 7 // 2, f = "é" .. 'z', g = nil }`;
  expect(await plain('a.lua', code)).toEqual({ a: 'é!初', b: 'x]]y', c: 8, d: 2, e: 3, f: 'éz', g: null });
});
