import { expect, test } from '@jest/globals';
import { balance, casual, toy } from './toy.ts';

test('copies that would not fit in memory end the search, and a larger budget is not advised', async () => {
  const table = (price) => ({ lore: 'x'.repeat(12e6), prices: Array.from({ length: 20 }, (_, at) => price + at) });
  const sim = `export const play = ({ data }) => ({ sum: data['balance.json'].prices.reduce((a, b) => a + b) });`;
  const config = casual({ sum: { max: 200, judge: 'estimate', runs: 1 } });
  const { code, report } = await toy(config, table(0), { 'sim.mjs': sim })
    .write({ 'balance.json': balance(table(1000)) })
    .json(['check']);
  expect(code).toBe(1);
  expect(report.diagnoses).toMatchObject([{ kind: 'unknown', remark: expect.stringMatching(/split the table\.$/) }]);
});
