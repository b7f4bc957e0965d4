import type { Expression, ExpressionOf, Statement } from './syntax.ts';

/** With fewer, a local object is more often a point or a size than a table. */
const leastFigures = 3;

/** Zeros are left out, since they start counters, and so are figures with no name, as in a list of directions. */
function namedFigures(value: Expression, named: boolean): number {
  const sum = (parts: Expression[], inField: boolean): number =>
    parts.reduce((total, part) => total + namedFigures(part, inField), 0);
  if (value.type === 'record')
    return sum(
      value.fields.map((field) => field.value),
      true,
    );
  if (value.type === 'list') return sum(value.items, named);
  return Number(named && value.type === 'literal' && typeof value.value === 'number' && value.value !== 0);
}

/** The tables that a function declares or registers, as `loadCards` does its cards, and the names that hide outer ones. */
export function localTables({ body, params }: ExpressionOf<'function'>): { tables: Statement[]; names: string[] } {
  const locals = body.filter((statement) => statement.type === 'declare');
  const isTable = (value: Expression): boolean => namedFigures(value, false) >= leastFigures;
  return {
    tables: body.filter((statement) =>
      statement.type === 'call'
        ? statement.call.args.some(isTable)
        : statement.type === 'declare' && isTable(statement.value),
    ),
    names: [...params, ...locals.map(({ name }) => name)],
  };
}
