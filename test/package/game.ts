import { expect } from '@jest/globals';

/** A game under `at` that is won with chance `1 − Ghoul.damage / 25`: 52% as it stands, and 12% at 22. */
export const gameFiles = (at = '') => ({
  [`${at}data/enemies.csv`]: 'id,damage,gold\nGhoul,12,5\nRat,2,1\n',
  [`${at}sim/rules.ts`]: 'export const survives = (damage: number): boolean => Math.random() > damage / 25;\n',
  [`${at}sim/harness.ts`]: `
import type { Play, Row } from 'balance-gate';
import { survives } from './rules';

export const play: Play<object, Record<string, Row[]>> = ({ data }) => ({
  won: survives(Number(data["${at}data/enemies.csv"][0].damage)),
});
`,
});

export const gate = (at = '') => ({
  version: 1,
  tables: [`${at}data/enemies.csv`],
  harness: { module: `${at}sim/harness.ts` },
  playtests: { casual: { bands: { won: { min: '35%', max: '70%' } } } },
});

export const harm = (game, at = '') => game.replace(`${at}data/enemies.csv`, 'Ghoul,12,5', 'Ghoul,22,6');

export function expectBlame(report, at = '') {
  expect(report).toMatchObject({
    verdict: 'fail',
    errors: [],
    bands: [{ status: 'broken', causes: [`${at}data/enemies.csv:Ghoul.damage`] }],
  });
}
