import { Fault, type Place } from '../shared/fault.ts';
import { type Row, rowsOf } from '../tables/rows.ts';
import type { Table } from '../tables/tree.ts';

/** The rows that a roster or a matrix is drawn from. A fault points at the config line that asks for them. */
export function rowsFor(tables: readonly Table[], table: string, place: Place): Row[] {
  try {
    const rows = rowsOf(tables, table);
    if (rows.length === 0) throw new Fault({ message: `${table} has no rows.`, fix: 'Name a table or list that has.' });
    return rows;
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    throw new Fault(error.problems.map((problem) => (problem.file ? problem : { ...problem, ...place })));
  }
}
