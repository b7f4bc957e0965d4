import type { ParityConfig } from '../config/sections/review-ladders.ts';
import { groupBy } from '../shared/group-by.ts';
import type { Row } from '../tables/rows.ts';
import { exportedRows } from './exports.ts';
import type { Item, Rows } from './item.ts';
import { at, finding, type Observation, type Reviewed } from './observation.ts';
import { missOf, toleranceOf } from './tolerance.ts';

interface Calculator {
  name: string;
  /** Undefined when an export has no row for it. */
  valueFor(row: Row): number | undefined;
  reads(row: Row): string[];
  /** An export's rows that the game does not have. */
  strays: Row[];
}

function calculatorOf(item: Item, { calculator }: ParityConfig, game: Rows): Calculator {
  if (typeof calculator === 'string') {
    const formula = game.formula(calculator, 'calculator');
    return { name: calculator, valueFor: (row) => formula.number(row), reads: (row) => formula.reads(row), strays: [] };
  }
  const exported = exportedRows(item, calculator, ['calculator']);
  const value = exported.formula(calculator.value, 'value');
  const key = calculator.key === undefined ? undefined : exported.formula(calculator.key, 'key');
  const byName = groupBy(exported.rows, (row) => key?.name(row) ?? row.key);
  const known = new Set(game.sheet.rows.flatMap((row) => [row.key, row.name]));
  return {
    name: `${calculator.value} in ${calculator.table}`,
    valueFor(row) {
      const [match, second] = byName.get(row.key) ?? byName.get(row.name) ?? [];
      if (!match || !second) return match && value.number(match);
      const cause = `${match.file} has ${row.name} on lines ${match.line} and ${second.line}.`;
      throw item.fault(['calculator'], cause, 'Pick one row for each with "where".');
    },
    reads: () => [],
    strays: [...byName].filter(([name]) => !known.has(name)).map(([name, [row]]) => ({ ...row!, name })),
  };
}

export function reviewParity(item: Item, config: ParityConfig): Reviewed {
  const source = item.someRows(config);
  const game = source.formula(config.game, 'game');
  const calculator = calculatorOf(item, config, source);
  const tolerance = toleranceOf(item, config, 0);
  const observations: Observation[] = [];
  const missing = (row: Row, has: string, lacks: string): void => {
    const message = `In ${item.name}, ${row.name} is in ${has} but not in ${lacks}.`;
    observations.push({ finding: finding('parity/missing', { ...at(row), message }), kind: has, about: [row.key] });
  };

  const rungs = source.rows.flatMap((row) => {
    const [value, target] = [game.number(row), calculator.valueFor(row)];
    if (target === undefined) {
      missing(row, 'the game', 'the calculator');
      return [];
    }
    const holds = tolerance.allows(value, target);
    if (!holds) {
      const { has, wants, by, size } = missOf(value, target);
      const message = `In ${item.name}, the game gives ${row.name} ${has} and the calculator ${wants}${by}: ${game.text} must match ${calculator.name} ${tolerance.words}.`;
      const reads = (): string[] => [...game.reads(row), ...calculator.reads(row)];
      const details = { ...at(row), message, fix: 'Bring whichever is out of date into line with the other.' };
      observations.push({ finding: finding('parity/mismatch', details), about: [row.key], size, figure: has, reads });
    }
    return { name: row.name, value, target, holds };
  });
  for (const row of calculator.strays) missing(row, 'the calculator', 'the game');

  const rule = `${game.text} matches ${calculator.name} ${tolerance.words}`;
  const checked = source.rows.length + calculator.strays.length;
  return {
    checks: [{ kind: 'parity', name: item.name, rule, checked, misses: observations.length, rungs }],
    observations,
  };
}
