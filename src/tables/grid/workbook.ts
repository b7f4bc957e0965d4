import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import type { TableOptions } from '../../config/sections/tables.ts';
import { Fault, messageOf } from '../../shared/fault.ts';
import { total } from '../../shared/total.ts';
import { checkSize } from '../limits.ts';
import type { Mapping, Weight } from '../tree.ts';
import { quote } from './records.ts';
import { textMarkOf, Worksheet } from './workbook-sheet.ts';
import { weightOfSheet } from './workbook-weight.ts';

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

type Weigh = (weight: Weight) => void;

/** The workbook as the reader should get it, once its sheets have been weighed. */
function prepared(file: string, bytes: Uint8Array, weigh: Weigh): Uint8Array {
  const size = unpackedSize(bytes);
  checkSize(file, size, 'unpacked');
  // The reader holds the XML as bytes and as text, beside the values that it finds there.
  let weight: Weight = { kept: 0, passing: size * 5 };
  weigh(weight);
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/i.test(name) });
  let isMended = false;
  for (const [name, part] of Object.entries(parts)) {
    if (!/worksheets\//i.test(name)) continue;
    const xml = Buffer.from(part.buffer, part.byteOffset, part.length).toString();
    const sheet = weightOfSheet(xml);
    weigh((weight = { kept: weight.kept + sheet.kept, passing: weight.passing + sheet.passing }));
    if (!xml.includes(' t="e"')) continue;
    // The reader takes a broken formula's `#DIV/0!` for a blank cell, which would hide the accident.
    parts[name] = Buffer.from(xml.replace(/(<(?:\w+:)?c\b[^<>]*) t="e"/g, '$1 t="str"'));
    isMended = true;
  }
  return isMended ? zipSync(parts, { level: 0 }) : bytes;
}

/** A workbook as a mapping of its sheets. Each is spelled out as delimited text, to be read as any other grid is. */
export async function parseWorkbook(
  file: string,
  bytes: Uint8Array,
  options: TableOptions,
  weigh: Weigh,
): Promise<Mapping> {
  let sheets;
  try {
    sheets = await readWorkbook(new Uint8Array(prepared(file, bytes, weigh)).buffer);
  } catch (error) {
    if (error instanceof Fault) throw error;
    if (/Maximum call stack/.test(messageOf(error))) {
      const message = `${file} has a sheet with too many rows to read.`;
      throw new Fault({ file, message, fix: 'Split the sheet, or export it as CSV.' });
    }
    throw new Fault({
      file,
      message: `${file} cannot be read as an xlsx workbook: ${messageOf(error)}.`,
      fix: 'Save it again as .xlsx, without a password.',
    });
  }
  // A workbook stores each text once, however many cells show it.
  const rows = sheets.flatMap(({ data }) => data);
  const letters = total(rows.map((row) => total(row.map((cell) => (typeof cell === 'string' ? cell.length : 0)))));
  weigh({ kept: 2 * letters, passing: 2 * letters });
  const entries = sheets.map(({ sheet, data }) => {
    const text = data.map((row) => row.map(cellText).join(',') + '\n').join('');
    const node = new Worksheet({ file, text, separator: ',' }, options, sheet, textMarkOf(file, data, options));
    return { key: sheet, line: 1, node };
  });
  return { kind: 'mapping', line: 1, entries };
}
