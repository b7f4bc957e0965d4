import { expect, test } from '@jest/globals';
import { faultOf, powers, review } from './design.ts';

const pointsOf = (...points) =>
  points.map(([minute, demand, available, encounter]) => ({ minute, demand, available, encounter }));
const curve = (points, more = {}) => review({ curve: pointsOf(...points), ...more }, {});

test('a wall that recovers is a spike, with its margins and both crossings', async () => {
  const { result, calls, said } = await curve([
    [0, 0, 100],
    [4, '4 * 50', 100, 'troll'],
    [10, 150, '100 + 2 * 50'],
  ]);
  const [{ points, walls }] = result.curves;
  expect(points.map(({ margin, share }) => [margin, share])).toEqual([
    [100, undefined],
    [-100, -0.5],
    [50, 1 / 3],
  ]);
  // The margin falls 200 in 4 minutes, then climbs 150 in 6.
  expect(walls).toEqual([{ minute: 4, encounter: 'troll', shape: 'spike', crossesAt: 2, recoversAt: 8 }]);
  expect(calls).toEqual(['curve/wall troll']);
  expect(said('troll')).toContain('100 available against a demand of 200 (−100, −50%)');
});

test('a gap that keeps growing is a divergence, and one that narrows is not', async () => {
  const shapes = async (last) =>
    (
      await curve([
        [0, 50, 80],
        [5, 110, 100],
        [15, last, 150],
      ])
    ).result.curves[0].walls;
  expect(await shapes(200)).toMatchObject([
    { shape: 'divergence', crossesAt: 3.75 },
    { shape: 'divergence', crossesAt: 3.75 },
  ]);
  expect(await shapes(152)).toMatchObject([{ shape: 'spike', recoversAt: undefined }, { shape: 'spike' }]);
});

test('demand that climbs faster than supply is a wall before any margin is negative', async () => {
  const points = [
    [0, 0, 100],
    [5, 50, 110],
    [15, 110, 130],
  ];
  const { result, said } = await curve(points);
  // 20 to spare at minute 15, shrinking by 4 a minute.
  expect(result.curves[0].walls).toMatchObject([{ shape: 'divergence', crossesAt: 20, projected: true }]);
  expect(said('minute 15')).toContain('cross at minute 20');
  expect((await curve(points, { review: { runMinutes: 18 } })).calls).toEqual([]);
});

test('a margin of zero is no wall, unless a least margin is set', async () => {
  const points = [
    [0, '0.1 + 0.2', 0.3],
    [5, 100, 120],
  ];
  expect((await curve(points)).calls).toEqual([]);
  expect((await curve(points, { review: { minMargin: '10%' } })).said('minute 0')).toContain('starts short');
});

test('each player has a curve, in order of minutes, and a repeated minute is a fault', async () => {
  const [early, late] = pointsOf([0, 10, 50], [5, 40, 90]);
  const points = [
    { ...late, player: 'mage' },
    { ...early, player: 'mage' },
    { ...early, player: 'monk' },
  ];
  const { result } = await review({ curve: points }, {});
  expect(result.curves.map(({ player, points }) => [player, points.map(({ minute }) => minute)])).toEqual([
    ['mage', [0, 5]],
    ['monk', [0]],
  ]);
  expect(await faultOf(review({ curve: [early, early] }, {}))).toContain('minute 0 is given twice');
});

test("a change to an enemy's damage moves the curve and is named", async () => {
  const settings = { curve: pointsOf([5, '5 * value("foes.csv:Ogre.power")', 160, 'ogre']) };
  const foes = (Ogre, Bat = 3) => ({ 'foes.csv': powers({ Ogre, Bat }) });
  const { calls, said, touched, printed } = await review(settings, foes(40, 4), foes(30));
  expect(calls).toEqual(['curve/wall ogre new']);
  expect(said('ogre')).toMatch(/Changed: foes.csv:Ogre.power 30 → 40\./);
  expect(printed).toContain('150 → 200');
  expect(touched).toEqual(['pacing']);
  expect((await review(settings, foes(30, 4), foes(30))).touched).toEqual([]);
});

test("a wall made by editing the curve's own numbers is new", async () => {
  const [before, after] = [150, 170].map((demand) => ({ curve: pointsOf([5, demand, 160, 'ogre']) }));
  expect((await review(after, {}, {}, before)).calls).toEqual(['curve/wall ogre new']);
});
