import { Fault } from '../shared/fault.ts';
import { countText } from '../shared/figures.ts';
import { total } from '../shared/total.ts';
import { collectOften } from '../shared/v8.ts';
import type { Table, Weight } from './tree.ts';

const megabyte = 1024 * 1024;
const sizes = {
  grid: { most: 300 * megabyte, of: 'a CSV or TSV file' },
  other: { most: 32 * megabyte, of: 'a table that is not CSV or TSV' },
  // The workbook reader recurses once for each stretch of XML, and overflows the stack on sheets not much larger.
  unpacked: { most: 100 * megabyte, of: 'the unpacked sheets of a workbook' },
};

/** A run must fit in 2 GB. Node itself, and garbage that is not collected yet, take what these two leave. */
const mostForTables = 1500 * megabyte;
const mostInAll = 1650 * megabyte;

/** A change or a finding, from the diff to the printed report. */
export const changeWeight = 2000;

const megabytes = (bytes: number): string => `${countText(Math.ceil(bytes / megabyte))} MB`;

export function checkSize(file: string, size: number, kind: keyof typeof sizes): void {
  const { most, of } = sizes[kind];
  if (size <= most) return;
  throw new Fault({
    file,
    message: `${file} takes ${megabytes(size)}, and the limit for ${of} is ${megabytes(most)}.`,
    fix: 'Split the table, or leave it out of tables.',
  });
}

/** What is taken once a table is added. A comparison keeps two versions of it, and works on one table at a time. */
export function withTable(taken: Weight, table: Weight): Weight {
  return { kept: taken.kept + 2 * table.kept, passing: Math.max(taken.passing, table.passing) };
}

export function fits({ kept, passing }: Weight): boolean {
  return kept + passing <= mostForTables;
}

/** Refuses a table that does not fit beside what is `taken`. */
export function checkWeight(file: string, table: Weight, taken: Weight): void {
  const all = withTable(taken, table);
  const need = all.kept + all.passing;
  collectEarly(need);
  if (fits(all)) return;
  const isAlone = !fits(withTable({ kept: 0, passing: 0 }, table));
  throw new Fault({
    file,
    message: `${file}${isAlone ? '' : ' and the tables before it'} would take about ${megabytes(need)} of memory to compare, and the limit is ${megabytes(mostForTables)}.`,
    fix: isAlone
      ? 'Keep fewer rows in it, or stop listing it. A CSV file holds far more values than any other format.'
      : 'List fewer tables, or divide them between configs that are checked one at a time.',
  });
}

/** The memory that tables keep. One that both sides share counts once. */
export function keptBy(...sides: (readonly Table[])[]): number {
  return total([...new Set(sides.flat())].map(({ weight }) => weight.kept));
}

/** Refuses work on tables that are already read, if it brings the memory in use to `need` and that is too much. */
export function checkMemory(need: number, what: string, fix: string, file?: string): void {
  collectEarly(need);
  if (need <= mostInAll) return;
  const message = `With the tables, ${what} would take about ${megabytes(need)} of memory, and the limit is ${megabytes(mostInAll)}.`;
  throw new Fault({ file, message, fix });
}

/** How many changes or findings fit beside `kept` bytes. */
export function roomBeside(kept: number): number {
  return Math.max(0, Math.floor((mostInAll - kept) / changeWeight));
}

/** The timer of `keepHeapLean` cannot fire during a parse. */
export function collectEarly(need: number): void {
  if (need >= 400 * megabyte) collectOften();
}

/** What is taken once edited copies of some tables are read beside `kept` bytes. */
export function withCopies(kept: number, tables: readonly Table[]): Weight {
  const passing = tables.reduce((most, { weight }) => Math.max(most, weight.passing), 0);
  return { kept: kept + keptBy(tables), passing };
}
