import { didYouMean } from '../shared/suggest.ts';
import { findValue, listValues } from '../tables/find.ts';
import { type Row, rowsOf } from '../tables/rows.ts';
import type { Table } from '../tables/tree.ts';
import type { TableAccess } from './functions.ts';
import { memberOf, Mistake, RowOperand, textOf } from './operands.ts';

export interface Sheet {
  ref: string;
  rows: readonly Row[];
  columns: ReadonlySet<string>;
}

/** One side's tables as formulas see them. Each table is turned into rows once. */
export interface Workbook {
  sheet(ref: string): Sheet;
  /** `onRead` hears the address of each value, row and table that is read. */
  access(onRead: (address: string) => void): TableAccess;
}

function cached<T>(make: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key)!;
  };
}

function indexOf({ rows, columns }: Sheet, column: string | undefined): Map<string, RowOperand[]> {
  const index = new Map<string, RowOperand[]>();
  const add = (name: string, row: RowOperand): unknown => index.get(name)?.push(row) ?? index.set(name, [row]);
  const operands = rows.map((row) => new RowOperand(row, columns));
  for (const row of operands) add(textOf(column === undefined ? row : memberOf(row, column)), row);
  if (column !== undefined) return index;
  const keys = new Set(index.keys());
  for (const operand of operands) if (!keys.has(operand.row.name)) add(operand.row.name, operand);
  return index;
}

export function openWorkbook(tables: readonly Table[]): Workbook {
  const sheet = cached((ref): Sheet => {
    const rows = rowsOf(tables, ref);
    const columns = new Set<string>();
    for (const row of rows) for (const column of Object.keys(row.fields)) columns.add(column);
    return { ref, rows, columns };
  });
  const cell = cached((address) => findValue(tables, address));
  const cells = cached((pattern) => listValues(tables, pattern));
  const index = cached((ref) => cached((column) => indexOf(sheet(ref), column || undefined)));

  const access = (onRead: (address: string) => void): TableAccess => ({
    cell(address) {
      onRead(cell(address).address);
      return cell(address).value;
    },
    cells(pattern) {
      const found = cells(pattern);
      if (found.length === 0) throw new Mistake(`no value matches ${pattern}`, 'Write it as "file:*.column".');
      for (const { address } of found) onRead(address);
      return found.map(({ value }) => value);
    },
    rows(ref) {
      const { rows, columns } = sheet(ref);
      if (rows[0]) onRead(rows[0].file);
      return rows.map((row) => new RowOperand(row, columns));
    },
    find(ref, name, column = '') {
      const names = index(ref)(column);
      const [found, second] = names.get(name) ?? [];
      if (!found) throw new Mistake(`${ref} has no row "${name}"`, didYouMean(name, names.keys()));
      if (second) {
        const lines = `lines ${found.row.line} and ${second.row.line}`;
        throw new Mistake(`${ref} has "${name}" on ${lines}`, 'Look it up by a column whose values do not repeat.');
      }
      onRead(found.row.address);
      return found;
    },
  });
  return { sheet, access };
}
