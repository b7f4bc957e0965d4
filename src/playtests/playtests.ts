import type { Band } from '../bands/band.ts';
import { type Planning, scenarioBand } from '../bands/planning.ts';
import type { Scenario } from '../bands/series.ts';
import { within } from '../config/targets.ts';
import { comparisonBands } from './comparisons.ts';
import { planScenarios } from './scenarios.ts';

export function planPlaytests(planning: Planning): { scenarios: Scenario[]; bands: Band[] } {
  const scenarios = planScenarios(planning);
  const bands = Object.entries(planning.config.playtests ?? {}).flatMap(([name, stated]) =>
    (scenarios.get(name) ?? []).flatMap((scenario) =>
      Object.entries(stated.bands ?? {}).map(([key, band]) => {
        const place = planning.locate('playtests', name, 'bands', key);
        return scenarioBand(planning, scenario, { prefix: 'playtests', key, band: within(stated, band), place });
      }),
    ),
  );
  return { scenarios: [...scenarios.values()].flat(), bands: [...bands, ...comparisonBands(planning, scenarios)] };
}
