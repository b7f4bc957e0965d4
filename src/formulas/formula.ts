import { Fault, type Place, type Problem } from '../shared/fault.ts';
import type { Row } from '../tables/rows.ts';
import { evaluate, freeNames, type Scope } from './evaluate.ts';
import { columnFix, Mistake, numberOf, RowOperand, textOf, truthOf } from './operands.ts';
import { parseFormula, type Term } from './parse.ts';
import type { Sheet, Workbook } from './workbook.ts';

export interface FormulaSource {
  text: string;
  /** Its key in the config: "groups.weapons.stat". */
  label: string;
  place: Place;
  book: Workbook;
  /** The rows that it is written for, if any. */
  sheet?: Sheet;
  onRead?: (address: string) => void;
}

/** A formula met an empty cell where it needs a number. */
export class EmptyCell extends Fault {
  /** The same for every row that lacks this cell: "damage is empty". */
  readonly reason: string;

  constructor(problem: Problem, reason: string) {
    super(problem);
    this.reason = reason;
  }
}

/** Each method throws a Fault that names the formula, the row and the cause. */
export interface Formula {
  readonly text: string;
  /** The row's own columns that it names. */
  readonly columns: readonly string[];
  readonly usesPrevious: boolean;
  value(row?: Row): unknown;
  number(row?: Row): number;
  truth(row?: Row, previous?: Row): boolean;
  name(row?: Row): string;
  /** The addresses of the values, rows and tables that it reads for this row. */
  reads(row?: Row, previous?: Row): string[];
  /** The figures that decide a condition, such as "cost is 120". */
  explain(row?: Row, previous?: Row): string[];
  /** How far apart the sides of a single comparison of numbers are. Otherwise 0. */
  shortfall(row?: Row, previous?: Row): number;
}

function parse({ text, sheet }: FormulaSource): Term {
  // A column's whole name needs no quoting, whatever characters it has.
  if (sheet?.columns.has(text)) return { kind: 'name', text };
  const term = parseFormula(text);
  for (const name of freeNames(term)) {
    if (!sheet) {
      throw new Mistake(`"${name}" is not a number`, 'Cite a table\'s value as value("file:Row.column").');
    }
    if (sheet.rows.length > 0 && !sheet.columns.has(name) && name !== 'row' && name !== 'previous') {
      throw new Mistake(`${sheet.ref} has no column "${name}"`, columnFix(name, sheet.columns));
    }
  }
  return term;
}

/** The sides of a condition's comparisons that are not plain numbers. */
function comparedTerms(term: Term): Term[] {
  if (term.kind === 'literal' || term.kind === 'list') return [];
  const compares = term.kind === 'operator' && /[<>=&|]/.test(term.operator);
  return compares ? term.parts.flatMap(comparedTerms) : [term];
}

export function openFormula(source: FormulaSource): Formula {
  const { text, label, place, book, sheet } = source;

  function guarded<T>(row: Row | undefined, work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Mistake || error instanceof Fault)) throw error;
      const { message: cause, fix } = error instanceof Fault ? error.problems[0]! : error;
      const shown = text.length > 200 ? `${text.slice(0, 200)}…` : text;
      const where = row ? ` for ${row.name} (${row.file}:${row.line})` : '';
      const message = `The formula "${shown}" at ${label} has no value${where}: ${cause.replace(/\.$/, '')}.`;
      const problem = { message, fix, ...place };
      throw error instanceof Mistake && error.empty ? new EmptyCell(problem, cause) : new Fault(problem);
    }
  }

  const term = guarded(undefined, () => parse(source));
  const shared = { tables: book.access(source.onRead ?? (() => {})), memo: new Map<Term, unknown>() };
  const operand = (row?: Row): RowOperand | undefined => row && sheet && new RowOperand(row, sheet.columns);
  const scope = (row?: Row, previous?: Row): Scope => ({ ...shared, row: operand(row), previous: operand(previous) });

  return {
    text,
    columns: [...new Set(freeNames(term))].filter((name) => sheet?.columns.has(name)),
    usesPrevious: freeNames(term).includes('previous') && !sheet?.columns.has('previous'),
    value: (row) => guarded(row, () => evaluate(term, scope(row))),
    number: (row) => guarded(row, () => numberOf(evaluate(term, scope(row)), term.text)),
    truth: (row, previous) => guarded(row, () => truthOf(evaluate(term, scope(row, previous)), term.text)),
    name: (row) => guarded(row, () => textOf(evaluate(term, scope(row)))),
    reads(row, previous) {
      const read = new Set([row, previous].flatMap((used) => used?.address ?? []));
      const tables = book.access((address) => read.add(address));
      guarded(row, () => evaluate(term, { ...scope(row, previous), tables, memo: undefined }));
      return [...read];
    },
    shortfall(row, previous) {
      if (term.kind !== 'operator' || !/[<>=]/.test(term.operator)) return 0;
      const [a, b] = guarded(row, () => term.parts.map((part) => evaluate(part, scope(row, previous))));
      return typeof a === 'number' && typeof b === 'number' ? Math.abs(a - b) : 0;
    },
    explain(row, previous) {
      const figures = comparedTerms(term).flatMap((part) => {
        try {
          const value = evaluate(part, scope(row, previous));
          const shown = typeof value === 'number' ? String(Number(value.toPrecision(10))) : textOf(value);
          return `${part.text} is ${shown.slice(0, 60) || 'empty'}`;
        } catch (error) {
          // The condition itself stopped short of this part.
          if (error instanceof Mistake || error instanceof Fault) return [];
          throw error;
        }
      });
      return [...new Set(figures)];
    },
  };
}
