import { Fault } from '../shared/fault.ts';
import { countMatches } from './count-matches.ts';
import type { Span, Table } from './tree.ts';

const marks = [
  { name: 'utf-8', bytes: [0xef, 0xbb, 0xbf] },
  { name: 'utf-16le', bytes: [0xff, 0xfe] },
  { name: 'utf-16be', bytes: [0xfe, 0xff] },
];

/** A file's encoding and the length of its byte order mark, which wins over the configured encoding. */
export function encodingOf(bytes: Uint8Array, configured = 'utf-8'): { name: string; mark: number } {
  const mark = marks.find((known) => known.bytes.every((byte, at) => bytes[at] === byte));
  return { name: mark?.name ?? configured.toLowerCase(), mark: mark?.bytes.length ?? 0 };
}

export async function decode(file: string, bytes: Uint8Array, configured?: string): Promise<string> {
  const { name } = encodingOf(bytes, configured);
  if (marks.some((mark) => mark.name === name)) {
    try {
      return new TextDecoder(name, { fatal: true }).decode(bytes);
    } catch {
      const lenient = new TextDecoder(name).decode(bytes);
      throw new Fault({
        file,
        line: lineAt(lenient, lenient.indexOf('\ufffd')),
        message: `${file} is not valid ${name.toUpperCase()} text.`,
        fix: 'Save it as UTF-8, or name its encoding in its tables entry, such as encoding: windows-1252.',
      });
    }
  }
  const { default: iconv } = await import('iconv-lite');
  if (iconv.encodingExists(name)) return iconv.decode(Buffer.from(bytes), name);
  throw new Fault({
    file,
    message: `${file} is set to the unknown encoding "${configured}".`,
    fix: 'Use a name such as windows-1252, windows-1251, shift_jis, gbk or euc-kr.',
  });
}

export function lineAt(text: string, offset: number): number {
  return countMatches(text.slice(0, Math.max(offset, 0)), /\r\n?|\n/g) + 1;
}

export interface Splice {
  span: Span;
  text: string;
}

/** The table's bytes with stretches of its text replaced. Every other byte is copied, never encoded again. */
export async function splice(table: Table, splices: readonly Splice[]): Promise<Uint8Array> {
  const { name, mark } = encodingOf(table.bytes, table.options.encoding);
  const iconv = name === 'utf-8' ? undefined : (await import('iconv-lite')).default;
  const encode = (text: string): Buffer => iconv?.encode(text, name) ?? Buffer.from(text);
  const parts = [table.bytes.subarray(0, mark)];
  let [char, byte] = [0, mark];
  for (const { span, text } of splices.toSorted((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1])) {
    const fresh = encode(text);
    if (iconv && iconv.decode(fresh, name) !== text) {
      throw new Fault({
        file: table.file,
        message: `${text} cannot be written in ${name}, the encoding of ${table.file}.`,
        fix: 'Save the file as UTF-8 first.',
      });
    }
    const start = byte + encode(table.text.slice(char, span[0])).length;
    parts.push(table.bytes.subarray(byte, start), fresh);
    [char, byte] = [span[1], start + encode(table.text.slice(...span)).length];
  }
  return Buffer.concat([...parts, table.bytes.subarray(byte)]);
}
