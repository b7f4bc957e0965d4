import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import type { TableOptions } from '../../config/sections/tables.ts';
import { Fault, messageOf } from '../../shared/fault.ts';
import { checkSize } from '../limits.ts';
import type { Mapping } from '../tree.ts';
import { Grid } from './grid.ts';
import { quote } from './records.ts';

function cellText(value: unknown): string {
  // Formulas leave float noise such as 3.3000000000000003, which a spreadsheet hides by showing 15 digits.
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (value instanceof Date) return quote(value.toJSON()?.replace('T00:00:00.000Z', '') ?? 'invalid date');
  return typeof value === 'string' ? quote(value) : typeof value === 'boolean' ? String(value) : '';
}

function unpackedSize(bytes: Uint8Array): number {
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/i.test(name)) size += originalSize;
      return false;
    },
  });
  return size;
}

/** A workbook as a mapping of its sheets. Each is spelled out as delimited text, to be read as any other grid is. */
export async function parseWorkbook(file: string, bytes: Uint8Array, options: TableOptions): Promise<Mapping> {
  let sheets;
  try {
    checkSize(file, unpackedSize(bytes), 'unpacked');
    sheets = await readWorkbook(new Uint8Array(bytes).buffer);
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault({
      file,
      message: `${file} cannot be read as an xlsx workbook: ${messageOf(error)}.`,
      fix: 'Save it again as .xlsx, without a password.',
    });
  }
  const entries = sheets.map(({ sheet, data }) => {
    const text = data.map((row) => row.map(cellText).join(',') + '\n').join('');
    return { key: sheet, line: 1, node: new Grid({ file, text, separator: ',' }, options, sheet) };
  });
  return { kind: 'mapping', line: 1, entries };
}
