import { type Format, formats, type TableOptions } from '../config/sections/tables.ts';
import { Fault, type Problem } from '../shared/fault.ts';
import { decode, lineAt } from './encoding.ts';
import { detectFormat, formatFor, formatOfExtension } from './formats/index.ts';
import { separatorOf } from './grid/dialect.ts';
import { Grid } from './grid/grid.ts';
import { checkSize, checkWeight } from './limits.ts';
import type { Node, Source, Table, Weight } from './tree.ts';
import { textWeight, weightless, weightOfText, weightOfTree } from './weight.ts';

export type TableProblem = Problem & { rule: string };

function refuse(problem: TableProblem): never {
  throw new Fault(problem);
}

function refuseLfsPointer(file: string, bytes: Uint8Array): void {
  if (!/^version https:\/\/(git-lfs|hawser)\./.test(Buffer.from(bytes.subarray(0, 40)).toString())) return;
  refuse({
    rule: 'tables/lfs-pointer',
    file,
    line: 1,
    message: `${file} is a Git LFS pointer, not the table itself.`,
    fix: 'Run git lfs pull, or give actions/checkout lfs: true.',
  });
}

function refuseConflict({ file, text }: Source): void {
  // A half-resolved conflict keeps only some of its markers. A lone row of = may be a rule line, so it does not count.
  const marker = text.includes('<<<<<<<') || text.includes('>>>>>>>') ? /^(<{7}|>{7})(?![<>])/m.exec(text) : null;
  if (!marker) return;
  refuse({
    rule: 'tables/conflict-marker',
    file,
    line: lineAt(text, marker.index),
    message: `${file} has a merge conflict marker (${marker[0]}).`,
    fix: 'Resolve the conflict and remove its markers.',
  });
}

async function parse(source: Source, format: Exclude<Format, 'xlsx'>): Promise<Node> {
  if (format === 'csv' || format === 'tsv') {
    return new Grid({ ...source, separator: separatorOf(source, format === 'csv' ? ',' : '\t') }, source.options);
  }
  return (await formatFor(format)).parse(source);
}

/** Refuses a file by its size alone, before it is read. */
export function checkFileSize(file: string, size: number, options: TableOptions): void {
  const format = options.format ?? formatOfExtension(file) ?? 'csv';
  checkSize(file, size, format === 'csv' || format === 'tsv' ? 'grid' : 'other');
}

/** Throws a Fault with the file, line, cause and fix. `taken` is the memory that other tables need. */
export async function readTable(
  file: string,
  bytes: Uint8Array,
  options: TableOptions = {},
  taken = weightless,
): Promise<Table> {
  checkFileSize(file, bytes.length, options);
  refuseLfsPointer(file, bytes);
  // Each step of reading knows the weight better than the one before, and is refused before it takes the memory.
  let weight = weightless;
  const weigh = ({ kept, passing }: Weight, text = 0): void => {
    // Reading a file from git, or editing it, makes two passing copies of its bytes.
    weight = { kept: bytes.length + text + kept, passing: Math.max(weight.passing, passing, 2 * bytes.length) };
    checkWeight(file, weight, taken);
  };
  weigh(weightless);
  if ((options.format ?? formatOfExtension(file)) === 'xlsx') {
    const { parseWorkbook } = await import('./grid/workbook.ts');
    const root = await parseWorkbook(file, bytes, options, weigh);
    weigh(weightOfTree(root));
    return { file, text: '', options, format: 'xlsx', bytes, root, weight };
  }

  if ((options.format ?? formatOfExtension(file)) === 'unity' && bytes[0] === 0 && bytes[1] === 0) {
    const fix = 'Set Asset Serialization to Force Text in the Editor settings, and save it again.';
    throw new Fault({ file, line: 1, message: `${file} is a binary Unity asset.`, fix });
  }

  const source = { file, text: await decode(file, bytes, options.encoding), options };
  if (source.text.slice(0, 200).split('\0').length > 3) {
    const fix = 'Save it as UTF-8 text. If it is UTF-16 without a byte order mark, set encoding: utf-16le.';
    throw new Fault({ file, line: 1, message: `${file} is not text: it is full of NUL bytes.`, fix });
  }
  refuseConflict(source);
  const format = options.format ?? detectFormat(file, source.text);
  if (format === undefined || format === 'xlsx') {
    const fix = `Name it with format: in its tables entry. The formats are ${formats.join(', ')}.`;
    throw new Fault({ file, message: `The format of ${file} is not known.`, fix });
  }
  if (format !== 'csv' && format !== 'tsv') checkSize(file, source.text.length, 'other');
  const text = textWeight(source.text);
  weigh(weightOfText(source.text, format), text);
  const root = await parse(source, format);
  weigh(weightOfTree(root), text);
  return { ...source, format, bytes, root, weight };
}
