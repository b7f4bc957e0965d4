import type { Splice } from '../encoding.ts';
import type { Extent, Span } from '../tree.ts';
import { Inexact } from './inexact.ts';
import { past } from './margins.ts';
import { type Part, piecesOf } from './part.ts';

const leadingKey = /"(?:\\.|[^"\\])*"(?=\s*[:=])|'[^']*'(?=\s*[:=])|\[[^\]]*\]|[^:=(\r\n]*[^:=(\s]/y;

function wordIn(text: string, { start, end }: Extent, word: string): Span {
  const pattern = new RegExp(`(?<![\\w-])(["']?)${word.replace(/[^\w\s]/g, '\\$&')}\\1(?![\\w-])`);
  const found = pattern.exec(text.slice(start, end));
  if (!found) throw new Inexact();
  return [start + found.index, start + found.index + found[0].length];
}

/** Where a member's key is written: once in a pair, twice in an element, and in each header below a TOML table. */
function keySpans(part: Part): Span[] {
  const { table, node, key = '' } = part;
  return piecesOf({ table, node }).flatMap((piece): Span[] => {
    const { layout, start, end } = piece;
    if (layout === 'resource' || layout === 'listing') return [];
    const isPair = piece === node.extent && (layout === 'comma' || layout === 'line' || layout === 'attribute');
    if (isPair) return [[start, past(leadingKey, table.text, start)]];
    const isClosed = layout === 'element' && table.text.endsWith(`</${key}>`, end);
    return [wordIn(table.text, piece, key), ...(isClosed ? [[end - key.length - 1, end - 1] as const] : [])];
  });
}

/** Gives a member its old key and tag. The key is spelled as the base has it, with any quotes that it needs. */
export function namesOf(part: Part): Splice[] {
  const { table, node, renamedTo, retaggedTo } = part;
  const splices: Splice[] = [];
  if (renamedTo) {
    const [old] = keySpans(renamedTo);
    if (!old) throw new Inexact();
    for (const span of keySpans(part)) splices.push({ span, text: renamedTo.table.text.slice(...old) });
  }
  if (retaggedTo !== undefined) {
    if (node.kind !== 'mapping' || !node.tag || !node.extent) throw new Inexact();
    splices.push({ span: wordIn(table.text, node.extent, node.tag), text: retaggedTo });
  }
  return splices;
}
