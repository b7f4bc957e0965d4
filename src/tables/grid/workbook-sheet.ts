import type { TableOptions } from '../../config/sections/tables.ts';
import type { Value } from '../tree.ts';
import { readValue, spellValue } from '../value.ts';
import { decimalMarkOf } from './dialect.ts';
import { Grid, type GridCell } from './grid.ts';
import { isQuoted, type Sheet, unquote } from './records.ts';

type TextMark = TableOptions['decimal'];

const decimalsOrThousands = /^[-+−]?[1-9]\d{0,2}\.\d{3}\s?%?$/;

/** The decimal mark of the numbers that a sheet stores as text, if it is known. True numbers have none to go by. */
export function textMarkOf(file: string, rows: readonly (readonly unknown[])[], { decimal }: TableOptions): TextMark {
  if (decimal) return decimal;
  const texts = rows.flatMap((row) => row.filter((cell) => typeof cell === 'string' && /^\W*\d+\.\d/.test(cell)));
  const { certain, decimalComma } = decimalMarkOf({ file, text: `\n${texts.join('\n')}`, separator: '\t' });
  return certain && !decimalComma ? 'point' : undefined;
}

/** A sheet of a workbook. Its quoted cells are those that are stored as text. */
export class Worksheet extends Grid {
  constructor(
    sheet: Sheet,
    options: TableOptions,
    name: string,
    readonly textMark: TextMark,
  ) {
    super(sheet, options, name);
  }

  override read(cell: string): Value {
    if (this.textMark === 'point' || !isQuoted(cell)) return super.read(cell);
    const text = unquote(cell).trim();
    if (this.textMark === 'comma') return readValue(text, { decimalComma: true });
    // Either guess at "1.200" could hide a thousandfold change.
    return decimalsOrThousands.test(text) ? text : super.read(cell);
  }
}

/** What to store in a cell. A figure that was text stays text, in its old spelling, as the game's loader expects it. */
export function storedAs({ row: { grid }, span, value: old }: GridCell, value: Value): Value {
  const written = grid.text.slice(...span);
  if (!isQuoted(written) || typeof old === 'string' || typeof value !== typeof old) return value;
  return spellValue(value, unquote(written), { decimalComma: grid instanceof Worksheet && grid.textMark === 'comma' });
}
