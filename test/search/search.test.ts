import { expect, test } from '@jest/globals';
import { repo } from '../support/repo.ts';

// Greed pays without end once the player camps, which the designer did not foresee.
const sim = `export function play({ scenario, params, seed }) {
  if (params.greed > 8) throw new Error('The purse overflows');
  const luck = (seed % 1000) / 1000;
  const gold = params.greed * (params.style === 'camp' ? 20 : 2) + (scenario === 'named' ? 1 : 0);
  return { score: gold + 10 * luck - 40 * Math.abs(params.aim.lead - 0.6), won: luck < 0.5 };
}`;

const config = `version: 1
tables: [styles.csv]
harness: { module: sim.mjs }
search:
  casual:
    maximise: score
    maxRuns: 4000
    params: { greed: { min: 0, max: 5 }, aim.lead: {}, style: { table: styles.csv } }
playtests:
  named:
    params: { greed: 1, style: rush, aim: { lead: 0.6 } }
  casual:
    params: { greed: 1, style: rush, aim: { lead: 0.2 } }
    bands:
      score: { max: 20, range: [-30, 50] }
      won: { min: 30%, max: 70% }
`;
const game = () => repo({ 'sim.mjs': sim, 'styles.csv': 'id,cost\nrush,1\ncamp,2\n', 'targets/gate.yml': config });

test('it finds an exploit, names the band and the edge, replays from the store and prints a scenario that holds', async () => {
  const project = game();
  const { code, report } = await project.json(['search', 'casual', '--jobs', '2']);
  expect(code).toBe(0);
  expect(report).toMatchObject({
    schemaVersion: 1,
    outcome: 'better',
    best: { params: { greed: 5, style: 'camp', aim: { lead: 0.6 } } },
  });
  const [low, high] = report.best.figure.interval;
  expect([low < 104.995, high > 104.995]).toEqual([true, true]);
  expect(report.bands.map(({ id, status }) => [id, status])).toEqual([
    ['playtests/casual/score', 'broken'],
    ['playtests/casual/won', 'holds'],
  ]);
  expect(report.runs.played).toBeLessThanOrEqual(4000);
  expect(project.git('status', '--porcelain')).toBe('');

  const { stdout } = await project.cli([...report.method.replay.split(' ').slice(1), '--jobs', '1']);
  expect(stdout).toContain(
    'greed ends at the top of its range, 5. If a player can go further, try --param greed=0..10.',
  );
  expect(stdout).toContain(report.paste.text);
  expect(stdout).toMatch(/in ([\d,]+) runs \(\1 reused\)/);

  project.write({ 'targets/gate.yml': `${config}${report.paste.text}\n` });
  const checked = await project.json(['check', '--no-base', '--only', 'casual-best']);
  expect(checked.report.bands).toMatchObject([{ id: 'playtests/casual-best/score', status: 'holds' }]);
});

test('it says when nothing beats the start', async () => {
  const { code, stdout } = await game().cli(['search', 'named', '--param', 'aim.lead', '--max-runs', '500']);
  expect([code, stdout.split('\n')[0]]).toEqual([0, expect.stringContaining('named: nothing beats the start')]);
  expect(stdout).not.toContain('named-best');
});

test('params that crash the game are reported with exit 2, and a harness that plays by name keeps the name', async () => {
  const { code, report } = await game().json(['search', 'named', '--param', 'greed=1,8,9', '--max-runs', '500']);
  expect([code, report.best.params.greed, report.paste.name, report.paste.replaces]).toEqual([2, 8, 'named', true]);
  expect(report.failures).toMatchObject([{ params: { greed: 9 } }]);
  expect(JSON.stringify(report.failures)).toContain('The purse overflows');
});

test.each([
  [['casul'], 'Did you mean "casual"?'],
  [['casual', '--maximize', 'scor'], 'Did you mean "score"?'],
])('search %j is a clear error', async (args, fix) => {
  const { code, stderr } = await game().cli(['search', ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(fix)]);
});
