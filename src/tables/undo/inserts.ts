import type { Splice } from '../encoding.ts';
import type { Extent, Layout, Table } from '../tree.ts';
import { Inexact } from './inexact.ts';
import { indentAt, lineEndOf, past, restOfLine, startsLine } from './margins.ts';
import { type Part, piecesOf } from './part.ts';

/** A stretch of the base's text, and the indentation that it had there. */
export interface Passage {
  layout: Layout;
  text: string;
  indent: string;
}

const insert = (offset: number, text: string): Splice => ({ span: [offset, offset], text });

/** Only the `line` layout nests by indentation, and only in these formats. Elsewhere it may be inside a string. */
function indented({ layout, text, indent }: Passage, to: string, { format }: Table): string {
  if (layout !== 'line' || !/yaml|unity/.test(format)) return text;
  return text.replace(new RegExp(`(?<=[\r\n])${indent}(?=.)`, 'g'), to);
}

function separatorAt(table: Table, { layout, start }: Extent): string {
  const { text, format } = table;
  if (layout === 'attribute') return ' ';
  const lineEnd = (): string =>
    lineEndOf(table) + (layout === 'line' || startsLine(text, start) ? indentAt(text, start) : '');
  if (layout !== 'comma') return lineEnd();
  // To Hjson, a comma after bare text is part of the text.
  return startsLine(text, start) ? (format === 'hjson' ? '' : ',') + lineEnd() : ', ';
}

export function inPlaceOf(table: Table, sibling: Extent, passages: readonly Passage[]): string {
  const indent = sibling.layout === 'line' ? indentAt(table.text, sibling.start) : '';
  return passages.map((passage) => indented(passage, indent, table)).join(separatorAt(table, sibling));
}

export function insertBefore(table: Table, sibling: Extent, passages: readonly Passage[]): Splice {
  return insert(sibling.start, inPlaceOf(table, sibling, passages) + separatorAt(table, sibling));
}

export function insertAfter(table: Table, sibling: Extent, passages: readonly Passage[]): Splice {
  const separator = separatorAt(table, sibling);
  const keepsComment = /^[\r\n]/.test(separator) && /^(comma|line|section)$/.test(sibling.layout);
  const end = keepsComment ? past(restOfLine, table.text, sibling.end) : sibling.end;
  return insert(end, separator + inPlaceOf(table, sibling, passages));
}

/** Puts members into a container that has none of their layout to stand beside. */
export function insertFirst(home: Part, layout: Layout, passages: readonly Passage[]): Splice[] {
  const { table, node } = home;
  const { text, format } = table;
  const lineEnd = lineEndOf(table);
  const lines = passages.map((passage) => lineEnd + passage.indent + passage.text).join('');
  const inline = (separator: string): string => passages.map((passage) => passage.text).join(separator);
  const { extent } = node;
  const start = node.kind === 'scalar' ? undefined : node.start;

  if (layout === 'comma') {
    if (start === undefined) throw new Inexact();
    const end = past(/[^{[]*[{[]/y, text, start);
    const bare = format === 'hjson';
    return [insert(end, bare ? lines + lineEnd : inline(', '))];
  }
  if (layout === 'element' || layout === 'attribute') {
    const tag = extent?.start ?? start ?? 0;
    const name = past(/[<[][^\s/>\]]*/y, text, tag);
    if (layout === 'attribute') return [insert(name, ` ${inline(' ')}`)];
    const end = past(/(?:"[^"]*"|'[^']*'|[^>])*>/y, text, name);
    if (text[end - 2] !== '/') return [insert(end, lines)];
    return [{ span: [end - 2, end], text: `>${lines}</${text.slice(tag + 1, name)}>` }];
  }
  if (layout === 'line' && (extent || format !== 'godot')) {
    // YAML's `[]` gives way to the block.
    const end = start === undefined || !/yaml|unity/.test(format) ? start : past(/\[\s*\]|\{\s*\}/y, text, start);
    const brackets: Splice[] = start !== undefined && end !== undefined ? [{ span: [start, end], text: '' }] : [];
    if (extent) return [...brackets, insert(past(restOfLine, text, extent.start), lines)];
    return [...brackets, insert(start ?? 0, lines.slice(lineEnd.length) + lineEnd)];
  }
  const last = node === table.root ? undefined : piecesOf({ table, node }).at(-1);
  return [last ? insert(past(restOfLine, text, last.end), lines) : insert(text.length, lines + lineEnd)];
}

/** Godot reads a file in one pass, so what a member refers to goes above the section that holds the member. */
export function insertAbove(table: Table, offset: number, { layout, text: section }: Passage): Splice[] {
  const { text } = table;
  if (layout === 'listing' && text.includes(section)) return [];
  const first = text.search(/^\[(?!gd_|ext_resource)/m);
  const at = layout === 'listing' ? first : text.lastIndexOf('\n[', offset - 1) + 1;
  return [insert(Math.max(at, first, 0), section + lineEndOf(table))];
}
