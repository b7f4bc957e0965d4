import type { Splice } from '../encoding.ts';
import type { Extent } from '../tree.ts';
import { beforeSpace, commaAfter, filler, past, restOfLine, space } from './margins.ts';

const cut = (start: number, end: number): Splice => ({ span: [start, end], text: '' });

function afterComma(text: string, end: number): number {
  return (commaAfter(text, end) ?? end - 1) + 1;
}

/** Takes out siblings of one layout with their separators. `last` is the last of those that stay. */
export function cutsOf(text: string, gone: readonly Extent[], last: Extent | undefined): Splice[] {
  const cuts = gone.map(({ layout, start, end }) => {
    if (layout === 'comma') return cut(start, past(/[ \t]*/y, text, afterComma(text, end)));
    // The next sibling moves up into its place, which may be behind a dash.
    if (last && last.start > start) return cut(start, past(space, text, end));
    if (layout === 'statement' || layout === 'declaration') return cut(start, end);
    return cut(
      beforeSpace(text, start),
      layout === 'element' || layout === 'attribute' ? end : past(restOfLine, text, end),
    );
  });

  // JSON allows no comma before a closing bracket.
  const comma = last?.layout === 'comma' ? commaAfter(text, last.end) : undefined;
  const starts = new Map(gone.map((extent) => [extent.start, extent]));
  for (let at = comma; comma !== undefined && at !== undefined;) {
    const next = starts.get(past(filler, text, at + 1));
    if (!next) break;
    at = commaAfter(text, next.end);
    if (at === undefined) cuts.push(cut(comma, comma + 1));
  }
  return cuts;
}
