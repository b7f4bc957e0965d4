import type { DerivedConfig } from '../config/sections/review-ladders.ts';
import type { Formula } from '../formulas/formula.ts';
import { counted } from '../shared/figures.ts';
import type { Row } from '../tables/rows.ts';
import type { Item, Rows } from './item.ts';
import { at, finding, type Observation, type Reviewed } from './observation.ts';
import { missOf, toleranceOf } from './tolerance.ts';

/** Each row's target. A row that the ladder has no rung for has none. */
function targetsOf(
  item: Item,
  { target, by }: DerivedConfig,
  { rows, formula }: Rows,
): { of(row: Row, index: number): number | undefined; formula?: Formula } {
  if (by !== undefined && (typeof target !== 'object' || Array.isArray(target))) {
    throw item.fault(
      ['by'],
      'it picks from a mapping, which the target is not.',
      'Write the target as { 1: 100, 2: 250 }.',
    );
  }
  if (typeof target !== 'object') {
    const written = formula(target, 'target');
    return { of: (row) => written.number(row), formula: written };
  }
  if (Array.isArray(target)) {
    if (target.length === rows.length) return { of: (_, index) => target[index] };
    const cause = `it has ${counted(target.length, 'number')} for ${counted(rows.length, 'row')}.`;
    throw item.fault(['target'], cause, 'Give one for each row, or a mapping from row names to numbers.');
  }
  const rungs = new Map(Object.entries(target));
  const rung = by === undefined ? undefined : formula(by, 'by');
  return { of: (row) => (rung ? rungs.get(rung.name(row)) : (rungs.get(row.key) ?? rungs.get(row.name))) };
}

export function reviewDerived(item: Item, config: DerivedConfig): Reviewed {
  const source = item.someRows(config);
  const derived = source.formula(config.value, 'value');
  const targets = targetsOf(item, config, source);
  const tolerance = toleranceOf(item, config, 0.05);
  const observations: Observation[] = [];
  const rungs = source.rows.flatMap((row, index) => {
    const [value, target] = [derived.number(row), targets.of(row, index)];
    if (target === undefined) {
      const message = `${row.name} has no target in ${item.name}, so it was not judged.`;
      const fix = `Add it to ${item.label('target')}, or leave it out with "where".`;
      observations.push({ finding: finding('derived/no-target', { ...at(row), message, fix }), about: [row.key] });
      return [];
    }
    const holds = tolerance.allows(value, target);
    if (!holds) {
      const { has, wants, by, size } = missOf(value, target);
      const message = `In ${item.name}, ${row.name} comes to ${has} against a target of ${wants}${by}, which ${derived.text} must match ${tolerance.words}.`;
      const reads = (): string[] => [...derived.reads(row), ...(targets.formula?.reads(row) ?? [])];
      const details = { ...at(row), message };
      observations.push({
        finding: finding('derived/off-target', details),
        about: [row.key],
        size,
        figure: has,
        reads,
      });
    }
    return { name: row.name, value, target, holds };
  });
  const rule = `${derived.text} matches ${targets.formula?.text ?? 'its ladder'} ${tolerance.words}`;
  const checked = source.rows.length;
  return {
    checks: [{ kind: 'derived', name: item.name, rule, checked, misses: observations.length, rungs }],
    observations,
  };
}
