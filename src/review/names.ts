import type { Formula } from '../formulas/formula.ts';
import { split } from '../formulas/functions.ts';
import { isMapping, listOf, textOf } from '../formulas/operands.ts';
import type { ReviewRule } from '../config/sections/review.ts';
import { didYouMean } from '../shared/suggest.ts';
import type { Row } from '../tables/rows.ts';
import { at, finding, type Observation } from './observation.ts';

/** Suggestions compare a name with every other, so only this many are made for one item. */
const maxSuggestions = 50;

/** The names in a cell: one, a list, the keys of a mapping, or text with a separator. */
export function namesIn(cell: Formula | undefined, row: Row, separator: string | undefined): string[] {
  const names = listOf(cell?.value(row))
    .flat(Infinity)
    .flatMap((part) => {
      if (isMapping(part)) return Object.keys(part);
      return separator === undefined ? textOf(part).trim() : split(part, separator);
    });
  return [...new Set(names.filter(Boolean))];
}

/** Makes the findings for names that `table` does not have. */
export function danglingIn(
  rule: ReviewRule,
  table: string,
  known: ReadonlyMap<string, unknown>,
): (row: Row, cell: Formula, name: string) => Observation {
  let suggestions = 0;
  return (row, cell, name) => {
    const message = `${row.name} names "${name}" in ${cell.text}, which is not in ${table}.`;
    const several = /[,;|]/.exec(name)?.[0];
    const near = suggestions++ < maxSuggestions ? didYouMean(name, known.keys()) : undefined;
    const fix = several ? `If the cell holds several names, set separator: "${several}".` : near;
    // The second key keeps an old fault standing when its row is renamed or moved.
    return {
      finding: finding(rule, { ...at(row), message, fix }),
      about: [`${row.key}\n${name}`, `\n${name}`],
      lacks: name,
    };
  };
}
