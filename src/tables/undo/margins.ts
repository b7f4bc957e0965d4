// What stands around a member in the text: its indentation, comments and separator.

/** The offset after what a sticky pattern matches there, if it does. */
export function past(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return offset + (pattern.exec(text)?.[0].length ?? 0);
}

export const space = /\s*/y;
export const restOfLine = /[^\r\n]*/y;
export const filler = /(?:\s+|--\[(=*)\[[^]*?\]\1\]|(?:\/\/|#|--)[^\r\n]*|\/\*[^]*?\*\/)*/y;

export function beforeSpace(text: string, offset: number): number {
  while (/\s/.test(text[offset - 1] ?? '')) offset--;
  return offset;
}

const lineEnds = new WeakMap<object, string>();

/** Remembered, since a minified file has to be read to its end to find that it has none. */
export function lineEndOf(source: { text: string }): string {
  const lineEnd = lineEnds.get(source) ?? /\r\n?|\n/.exec(source.text)?.[0] ?? '\n';
  lineEnds.set(source, lineEnd);
  return lineEnd;
}

/** What precedes an offset on its line. */
function leadOf(text: string, offset: number): string {
  let start = offset;
  while (start > 0 && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
  return text.slice(start, offset);
}

export function startsLine(text: string, offset: number): boolean {
  return /[\r\n]/.test(text.slice(beforeSpace(text, offset), offset)) || beforeSpace(text, offset) === 0;
}

/** The white space that reaches an offset's column. */
export function indentAt(text: string, offset: number): string {
  return leadOf(text, offset).replace(/\S/g, ' ');
}

/** The offset of the comma after a member, or Lua's semicolon. */
export function commaAfter(text: string, end: number): number | undefined {
  const at = past(filler, text, end);
  return text[at] === ',' || text[at] === ';' ? at : undefined;
}
