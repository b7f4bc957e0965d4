import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import type { TableOptions } from '../../config/sections/tables.ts';
import { Fault, messageOf } from '../../shared/fault.ts';
import { checkSize } from '../limits.ts';
import type { Mapping } from '../tree.ts';
import { quote } from './records.ts';
import { textMarkOf, Worksheet } from './workbook-sheet.ts';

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

/** The reader takes a broken formula's `#DIV/0!` for a blank cell, which would hide the accident. */
function withErrorsAsText(bytes: Uint8Array): Uint8Array {
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/i.test(name) });
  const broken = Object.entries(parts).filter(
    ([name, part]) =>
      /worksheets\//i.test(name) && Buffer.from(part.buffer, part.byteOffset, part.length).includes(' t="e"'),
  );
  for (const [name, part] of broken) {
    const xml = Buffer.from(part).toString();
    parts[name] = Buffer.from(xml.replace(/(<(?:\w+:)?c\b[^<>]*) t="e"/g, '$1 t="str"'));
  }
  return broken.length > 0 ? zipSync(parts, { level: 0 }) : bytes;
}

/** A workbook as a mapping of its sheets. Each is spelled out as delimited text, to be read as any other grid is. */
export async function parseWorkbook(file: string, bytes: Uint8Array, options: TableOptions): Promise<Mapping> {
  let sheets;
  try {
    checkSize(file, unpackedSize(bytes), 'unpacked');
    sheets = await readWorkbook(new Uint8Array(withErrorsAsText(bytes)).buffer);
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
    const node = new Worksheet({ file, text, separator: ',' }, options, sheet, textMarkOf(file, data, options));
    return { key: sheet, line: 1, node };
  });
  return { kind: 'mapping', line: 1, entries };
}
