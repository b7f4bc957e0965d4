import { Fault } from '../../shared/fault.ts';
import type { Entry, Scalar, Source, Value } from '../tree.ts';
import { readValue, spellValue } from '../value.ts';

/** Outside a spreadsheet, commas and spaces separate values: `100,200` is a pair, not a hundred thousand. */
export function readUntyped(text: string): Value {
  return /\d[,\s]+\d/.test(text) ? text : readValue(text);
}

export function spellUntyped(value: Value, old: string): string {
  if (typeof value === 'string') return value;
  return spellValue(value, typeof readUntyped(old) === 'string' ? '' : old);
}

/** The entry for the text of a node that also has children or attributes. */
export function ownValue(scalar: Scalar, others: readonly Entry[]): Entry {
  return { key: others.some(({ key }) => key === 'value') ? '_value' : 'value', line: scalar.line, node: scalar };
}

export function cannotHold(what: string, { line }: Scalar, { file }: Source): Fault {
  return new Fault({ file, line, message: `This format cannot hold ${what} here.`, fix: 'Choose another value.' });
}
