import { isUtf8 } from 'node:buffer';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { findValue } from '../tables/find.ts';
import type { Table } from '../tables/tree.ts';
import type { TuneEdit } from './result.ts';

/** The tables that differ, each with its new version. */
export function editedTables(before: readonly Table[], after: readonly Table[]): [Table, Table][] {
  return before.flatMap((old): [Table, Table][] => {
    const now = after.find(({ file }) => file === old.file);
    return now && Buffer.compare(old.bytes, now.bytes) !== 0 ? [[old, now]] : [];
  });
}

/** A patch is UTF-8 text, so it cannot hold the bytes of other files. */
export function fitsPatch({ bytes, format }: Table): boolean {
  return format !== 'xlsx' && isUtf8(bytes) && !bytes.includes(0);
}

/** A unified diff for `git apply`. It is made from the bytes, so byte order marks and line ends stay. */
export function patchBetween(before: readonly Table[], after: readonly Table[]): string {
  const textOf = ({ bytes }: Table): string => Buffer.from(bytes).toString();
  return editedTables(before, after)
    .filter((pair) => pair.every(fitsPatch))
    .map(([old, now]) =>
      createTwoFilesPatch(`a/${old.file}`, `b/${now.file}`, textOf(old), textOf(now), undefined, undefined, {
        context: 3,
        headerOptions: FILE_HEADERS_ONLY,
      }),
    )
    .join('');
}

/** One value's edit, with its line on both sides. */
export function editAt(
  before: readonly Table[],
  after: readonly Table[],
  address: string,
): Omit<TuneEdit, 'source' | 'effects'> {
  const [{ value, ...old }, now] = [findValue(before, address), findValue(after, address)];
  const lineOf = (tables: readonly Table[], line: number): string => {
    const table = tables.find(({ file }) => file === old.file);
    return table?.format === 'xlsx' ? '' : (table?.text.split(/\r\n?|\n/)[line - 1] ?? '');
  };
  return {
    ...old,
    before: value,
    after: now.value,
    lineBefore: lineOf(before, old.line),
    lineAfter: lineOf(after, now.line),
  };
}
