import type { KeyPath, Locate } from '../config/loaded.ts';
import type { ReviewConfig } from '../config/sections/review.ts';
import { EmptyCell, type Formula, openFormula } from '../formulas/formula.ts';
import type { Sheet, Workbook } from '../formulas/workbook.ts';
import { Fault, type Place } from '../shared/fault.ts';
import { didYouMean } from '../shared/suggest.ts';
import type { Row } from '../tables/rows.ts';

/** The head or the base, as the review reads it. */
export interface Side {
  book: Workbook;
  /** An export's tables, or why it cannot be read. Undefined when the file is absent. */
  exported(source: { table: string }): Workbook | Fault | undefined;
  paths: readonly string[];
  /** The old keys of renamed rows, which telemetry still uses. */
  formerNames?: ReadonlyMap<string, string>;
}

/** One entry of the config, such as a group, being reviewed on one side. It records what was used, for the Method. */
export class Item {
  readonly formulas: Record<string, string> = {};
  readonly thresholds: Record<string, number | string> = {};
  readonly notSupplied: string[] = [];
  /** The files and addresses that were read. */
  readonly reads = new Set<string>();
  readonly path: KeyPath;
  readonly side: Side;
  readonly config: ReviewConfig;
  private readonly locate: Locate;

  constructor(path: KeyPath, side: Side, config: ReviewConfig, locate: Locate) {
    this.path = path;
    this.side = side;
    this.config = config;
    this.locate = locate;
  }

  get name(): string {
    return String(this.path.at(-1));
  }

  /** Another entry of the config, on the same side. */
  sibling(...path: KeyPath): Item {
    return new Item(path, this.side, this.config, this.locate);
  }

  label(...key: KeyPath): string {
    return [...this.path, ...key].join('.');
  }

  place(...key: KeyPath): Place {
    return this.locate(...this.path, ...key);
  }

  fault(key: KeyPath, cause: string, fix?: string): Fault {
    return new Fault({ message: `${this.label(...key)}: ${cause}`, fix, ...this.place(...key) });
  }

  /** The rows of a table or export that pass its `where`. */
  rows(source: { table: string; where?: string }, key: KeyPath = [], book = this.side.book): Rows {
    let sheet: Sheet;
    try {
      sheet = book.sheet(source.table);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      throw this.fault([...key, 'table'], error.message, error.problems[0]?.fix);
    }
    if (sheet.rows[0]) this.reads.add(sheet.rows[0].file);
    const formula = (text: string | number, ...at: KeyPath): Formula => this.formula(text, [...key, ...at], sheet);
    const where = source.where === undefined ? undefined : formula(source.where, 'where');
    const rows = where ? sheet.rows.filter((row) => passes(where, row)) : sheet.rows;
    return { sheet, rows, formula };
  }

  /** As `rows`, for an item that would judge nothing without any. */
  someRows(source: { table: string; where?: string }): Rows {
    const found = this.rows(source);
    if (found.rows.length > 0) return found;
    if (found.sheet.rows.length > 0) {
      throw this.fault(['where'], `no row of ${source.table} passes "${source.where}".`, 'Text is compared exactly.');
    }
    throw this.fault(['table'], `${source.table} has no rows.`, 'Name the list that holds them, as file:path.');
  }

  formula(written: string | number, key: KeyPath, sheet?: Sheet): Formula {
    const [text, label] = [String(written), this.label(...key)];
    if (typeof written === 'string') this.formulas[label] = text;
    const onRead = (address: string): unknown => this.reads.add(address);
    return openFormula({ text, label, place: this.place(...key), book: this.side.book, sheet, onRead });
  }

  /** Which rows a list of names, or a formula, picks out. */
  selection(written: string | (string | number)[] | undefined, key: string, sheet: Sheet): (row: Row) => boolean {
    if (written === undefined) return () => false;
    const known = new Set(sheet.rows.flatMap((row) => [row.key, row.name]));
    if (typeof written === 'string' && (sheet.columns.has(written) || !known.has(written))) {
      const formula = this.formula(written, [key], sheet);
      return (row) => passes(formula, row);
    }
    const names = new Set([written].flat().map(String));
    for (const name of names) {
      if (!known.has(name)) throw this.fault([key], `${sheet.ref} has no row "${name}".`, didYouMean(name, known));
    }
    return (row) => names.has(row.key) || names.has(row.name);
  }
}

export interface Rows {
  sheet: Sheet;
  rows: readonly Row[];
  /** A formula over these rows, from the config key given. */
  formula: (text: string | number, ...key: KeyPath) => Formula;
}

/** As in a spreadsheet's filter, a row with an empty cell does not pass a test on that cell. */
function passes(condition: Formula, row: Row): boolean {
  try {
    return condition.truth(row);
  } catch (error) {
    if (error instanceof EmptyCell) return false;
    throw error;
  }
}
