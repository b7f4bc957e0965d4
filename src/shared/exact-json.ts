// Tables and params may hold .inf or .nan, which plain JSON turns into null.
const mark = '\u0000number:';
const writtenMark = JSON.stringify(mark).slice(0, -1);

/** JSON that keeps NaN and the infinities, for `parseExact`. */
export function stringifyExact(value: unknown): string {
  const plain = JSON.stringify(value);
  if (!plain.includes('null')) return plain;
  return JSON.stringify(value, (_, item: unknown) =>
    typeof item === 'number' && !Number.isFinite(item) ? mark + String(item) : item,
  );
}

/** JSON for a game in any language, whose reader takes a number too large for a float as an infinity. */
export function stringifyForGame(value: unknown): string {
  return stringifyExact(value)
    .replaceAll(`${writtenMark}Infinity"`, '1e999')
    .replaceAll(`${writtenMark}-Infinity"`, '-1e999')
    .replaceAll(`${writtenMark}NaN"`, 'NaN');
}

export function parseExact(text: string): unknown {
  if (!text.includes(writtenMark)) return JSON.parse(text);
  return JSON.parse(text, (_, item: unknown) =>
    typeof item === 'string' && item.startsWith(mark) ? Number(item.slice(mark.length)) : item,
  );
}

/** Reads JSON as Python, C and Lua print it, where NaN and the infinities are bare words. */
export function parsePrinted(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const marked = text.replace(
      /"(?:[^"\\]|\\.)*"|([-+]?)\b(nan|inf(?:inity)?)\b/gi,
      (all, sign: string, word?: string) =>
        word === undefined ? all : JSON.stringify(mark + (/^n/i.test(word) ? 'NaN' : `${sign}Infinity`)),
    );
    return parseExact(marked);
  }
}
