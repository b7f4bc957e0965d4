import type { Splice } from '../encoding.ts';
import type { Extent, Layout, Span, TextFormat } from '../tree.ts';
import { spliceFor } from '../write.ts';
import { cutsOf } from './cuts.ts';
import { inPlaceOf, insertAbove, insertAfter, insertBefore, insertFirst, type Passage } from './inserts.ts';
import { indentAt, lineEndOf, startsLine } from './margins.ts';
import { namesOf } from './names.ts';
import { membersOf, type Part, piecesOf } from './part.ts';

/** In this order where they meet, since a section would take in the lines that follow it. */
const layouts: Layout[] = ['attribute', 'comma', 'line', 'element', 'section', 'declaration', 'statement'];

interface Member {
  part: Part;
  pieces: Extent[];
  passages: Passage[];
}

/** A stretch of text with splices made. Cuts may overlap, where they take the same white space. */
export function spliced(text: string, [start, end]: Span, splices: readonly Splice[]): string {
  let [result, at] = ['', start];
  const inside = splices.filter(({ span }) => span[1] >= start && span[0] <= end);
  for (const { span, text: fresh } of inside.sort((a, b) => a.span[0] - b.span[0] || a.span[1] - b.span[1])) {
    result += text.slice(at, Math.max(at, span[0])) + fresh;
    at = Math.max(at, span[1]);
  }
  return result + text.slice(at, Math.max(at, end));
}

/** The edits of a part's text that carry out its plan. */
export function splicesOf(home: Part, format: TextFormat): Splice[] {
  const { table, inside, write } = home;
  const own = [...namesOf(home), ...(write ? [spliceFor(write, format, table)] : [])];
  if (!inside) return own;
  const parts = membersOf(home);
  const below = parts.flatMap((part) => (part.dropped || part.restored ? [] : splicesOf(part, format)));
  if (!parts.some((part) => part.dropped || part.restored)) return [...own, ...below];

  const lineEnd = lineEndOf(table);
  const members = parts.map((part): Member => {
    // A value that gains its first child is a member of itself, and no sibling of that child.
    const pieces = part.node === home.node && inside.as.kind === 'mapping' ? [] : piecesOf(part);
    if (!part.restored) return { part, pieces, passages: [] };
    const [{ text }, inner] = [part.table, splicesOf(part, format)];
    const passages = pieces.map(({ layout, start, end }) => ({
      layout,
      text: spliced(text, [start, end], inner).replace(/\r\n?|\n/g, lineEnd),
      indent: layout === 'line' || startsLine(text, start) ? indentAt(text, start) : '',
    }));
    return { part, pieces: [], passages };
  });
  const among = layouts.flatMap((layout) => rearranged(home, members, layout));
  // Where insertions meet, the inner one comes first, except at the head of the file.
  const [leading, rest] = [among.filter(({ span }) => span[1] === 0), among.filter(({ span }) => span[1] > 0)];
  return [...leading, ...referred(home, members), ...own, ...below, ...rest];
}

/** Drops and restores the members of one layout. */
function rearranged(home: Part, members: readonly Member[], layout: Layout): Splice[] {
  const { table } = home;
  const splices: Splice[] = [];
  const gone: Extent[] = [];
  let waiting: Passage[] = [];
  let last: Extent | undefined;
  for (const { part, pieces, passages } of members) {
    for (const passage of passages) if (passage.layout === layout) waiting.push(passage);
    // The rows in a script's constant are no siblings of the constant.
    const isApart = layout === 'comma' && !part.node.extent && !part.dropped && table.format !== 'toml';
    for (const piece of isApart ? [] : pieces.filter((each) => each.layout === layout)) {
      if (part.dropped) {
        gone.push(piece);
        continue;
      }
      if (waiting.length > 0) splices.push(insertBefore(table, piece, waiting));
      waiting = [];
      if (!last || piece.start > last.start) last = piece;
    }
  }

  const [first] = gone;
  if (!last && first && (waiting.length > 0 || needsBrackets(home, members, layout))) {
    last = first;
    gone.shift();
    const empty = home.node.kind === 'list' ? ' []' : ' {}';
    splices.push({ span: [last.start, last.end], text: inPlaceOf(table, last, waiting) || empty });
  } else if (waiting.length > 0) {
    splices.push(...(last ? [insertAfter(table, last, waiting)] : insertFirst(home, layout, waiting)));
  }
  return [...splices, ...cutsOf(table.text, gone, last)];
}

/** A YAML block with nothing left in it would read as null. */
function needsBrackets({ table }: Part, members: readonly Member[], layout: Layout): boolean {
  return layout === 'line' && /^(yaml|unity)$/.test(table.format) && members.every(({ part }) => part.dropped);
}

/** The sections that Godot's members refer to. A listing may serve others, so it stays. */
function referred({ table, node }: Part, members: readonly Member[]): Splice[] {
  return members.flatMap(({ part, pieces, passages }) => [
    ...cutsOf(table.text, part.dropped ? pieces.filter(({ layout }) => layout === 'resource') : [], undefined),
    ...passages
      .filter(({ layout }) => !layouts.includes(layout))
      .flatMap((passage) => insertAbove(table, holderOf(node.extent, members) ?? table.text.length, passage)),
  ]);
}

function holderOf(extent: Extent | undefined, members: readonly Member[]): number | undefined {
  const sibling = members.map(({ part }) => (part.restored ? undefined : part.node.extent)).find(Boolean);
  return (sibling ?? extent?.also ?? extent)?.start;
}
