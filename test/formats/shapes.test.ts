import { expect, test } from '@jest/globals';
import { changesOf } from './tables.ts';

test.each([
  ['a.xml', '<r><tag>a</tag></r>', '<r><tag>a</tag><tag>b</tag></r>', 'added'],
  ['a.xml', '<r><wave n="1" gap="2"/></r>', '<r><wave n="1" gap="2"/><wave n="5" gap="9"/></r>', 'added'],
  ['a.xml', '<r><tag>a</tag><tag>b</tag></r>', '<r><tag>b</tag></r>', 'removed'],
  ['a.xml', '<r><hp>1</hp></r>', '<r><hp max="2">1</hp></r>', 'added'],
  ['a.yaml', 'Gun:\n\tShot: Bullet\n', 'Gun:\n\tShot: Bullet\n\t\tSpeed: 5\n', 'added'],
  ['a.yml', 'hit: !Heal { n: 1 }', 'hit: !Burn { n: 1 }', 'changed'],
  ['a.js', 'const T = new Melee({ n: 1 });', 'const T = new Ranged({ n: 1 });', 'changed'],
  ['a.json', '{"seed": 12345678901234567891}', '{"seed": 12345678901234567892}', 'changed'],
])('%s: %j to %j is one change', async (file, before, after, kind) => {
  expect(await changesOf(file, before, after)).toMatchObject([{ kind }]);
});
