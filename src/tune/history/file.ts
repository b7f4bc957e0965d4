import { appendFileSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Fault, messageOf } from '../../shared/fault.ts';
import { historyVersion, type HistoryRecord, isRecord } from './record.ts';

/** Every record starts so. JSON escapes the quotes in a text, so it occurs nowhere else. */
const opening = '{"historyVersion":';
const maxBytes = 256 * 2 ** 20;

export interface Contents {
  records: HistoryRecord[];
  /** The numbers of the lines that hold no whole record. */
  damaged: number[];
  /** How many records a later release wrote in a form that this one cannot read. */
  later: number;
}

function parsed(line: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(line) as Record<string, unknown>;
  } catch {
    return undefined;
  }
}

function textOf(file: string): string {
  let text: string;
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return '';
    if (!stats.isFile()) throw new Error('it is not a file.');
    if (stats.size > maxBytes) throw new Error(`it is over ${maxBytes / 2 ** 20} MB. Move its older lines elsewhere.`);
    text = new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    const fix = 'Name a file that can be read and written to.';
    throw new Fault({ file, message: `The history cannot be read: ${messageOf(error)}`, fix });
  }
  // A slip such as `--history balance.json` must not add a line to a table.
  if (text.includes('"historyVersion"') || opening.startsWith(text.trim())) return text;
  const fix = 'Name a new file, or one that balance-gate wrote, saved as UTF-8.';
  throw new Fault({ file, message: 'This file is not a balance-gate history, so it was left alone.', fix });
}

export function readHistoryFile(file: string): Contents {
  const contents: Contents = { records: [], damaged: [], later: 0 };
  for (const [index, line] of textOf(file).split('\n').entries()) {
    // A writer that died can leave half a record in front of another's whole one.
    for (const piece of line.split(/(?=\{"historyVersion":)/).filter((text) => text.trim() !== '')) {
      const value = parsed(piece) ?? {};
      if (Number(value.historyVersion) > historyVersion) contents.later++;
      else if (isRecord(value)) contents.records.push(value);
      else if (contents.damaged.at(-1) !== index + 1) contents.damaged.push(index + 1);
    }
  }
  return contents;
}

/** One write in append mode, which the system keeps whole among other writers, so there is no lock to go stale. */
export function appendToHistoryFile(file: string, { historyVersion, ...rest }: HistoryRecord): void {
  const isTorn = /[^\n]/.test(textOf(file).slice(-1));
  try {
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${isTorn ? '\n' : ''}${JSON.stringify({ historyVersion, ...rest })}\n`);
  } catch (error) {
    const fix = 'Name a file that can be created and written to with --history.';
    throw new Fault({ file, message: `The history cannot be written: ${messageOf(error)}`, fix });
  }
}
