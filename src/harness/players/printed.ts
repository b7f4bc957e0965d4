import { parsePrinted } from '../../shared/exact-json.ts';

export interface Printed {
  value: Record<string, unknown>;
  start: number;
  end: number;
}

/** One past the brace that closes the one at `start`, or -1 as soon as the text cannot be JSON. */
function closing(text: string, start: number): number {
  const token = /[\s,:[\]]*(?:([{}])|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|[-+.\w]+)/y;
  token.lastIndex = start;
  let depth = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[1] === '{' && ++depth > 100) break;
    if (match[1] === '}' && --depth === 0) return token.lastIndex;
  }
  return -1;
}

/** The JSON objects among a game's output. Each may span lines, and follow log text that had no line end. */
export function printedObjects(text: string): Printed[] {
  const found: Printed[] = [];
  const opening = /\{\s*["}]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = closing(text, match.index);
    if (end < 0) continue;
    try {
      found.push({ value: parsePrinted(text.slice(match.index, end)) as Printed['value'], start: match.index, end });
      opening.lastIndex = end;
    } catch {
      // Log text that only looks like JSON.
    }
  }
  return found;
}
