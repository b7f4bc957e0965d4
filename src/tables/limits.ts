import { Fault } from '../shared/fault.ts';

const megabyte = 1024 * 1024;
const sizes = {
  grid: { most: 400 * megabyte, of: 'a CSV or TSV file' },
  other: { most: 32 * megabyte, of: 'a table that is not CSV or TSV' },
  unpacked: { most: 400 * megabyte, of: 'the unpacked sheets of a workbook' },
};

export function checkSize(file: string, size: number, kind: keyof typeof sizes): void {
  const { most, of } = sizes[kind];
  if (size <= most) return;
  throw new Fault({
    file,
    message: `${file} takes ${Math.ceil(size / megabyte)} MB, and the limit for ${of} is ${most / megabyte} MB.`,
    fix: 'Split the table, or leave it out of tables.',
  });
}
