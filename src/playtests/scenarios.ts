import type { Planning } from '../bands/planning.ts';
import { rowsFor } from '../bands/rows-for.ts';
import { seedsOf } from '../bands/seeds.ts';
import { Scenario } from '../bands/series.ts';
import { Fault } from '../shared/fault.ts';

const mostMixes = 2000;

type Mix = [param: string, value: string | number | boolean][];

/** Every scenario by its name in the config: one, or one for each mix of its matrix, as `casual[tier=2]`. */
export function planScenarios({ config, locate, tables, seed }: Planning): Map<string, Scenario[]> {
  return new Map(
    Object.entries(config.playtests ?? {}).map(([name, { params, matrix = {}, uses }]) => {
      let mixes: Mix[] = [[]];
      for (const [param, sweep] of Object.entries(matrix)) {
        const place = locate('playtests', name, 'matrix', param);
        const values = Array.isArray(sweep) ? sweep : rowsFor(tables, sweep.table, place).map((row) => row.key);
        if (mixes.length * values.length > mostMixes) {
          const message = `The matrix of ${name} has more mixes than the limit of ${mostMixes}.`;
          throw new Fault({ ...place, message, fix: 'Sweep fewer values.' });
        }
        mixes = mixes.flatMap((mix) => values.map((value): Mix => [...mix, [param, value]]));
      }
      const scenarios = mixes.map((mix) => {
        const label = mix.length === 0 ? name : `${name}[${mix.map((pair) => pair.join('=')).join(',')}]`;
        const fixture = { label, scenario: name, params: { ...params, ...Object.fromEntries(mix) }, uses };
        return new Scenario(fixture, seedsOf(seed, label));
      });
      return [name, scenarios];
    }),
  );
}
