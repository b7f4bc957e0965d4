import { posix } from 'node:path';
import { isCode } from '../../tables/source-code.ts';
import { sourceOf, type Spot, trailOf } from '../../tables/spot.ts';
import type { Node, Scalar, Table } from '../../tables/tree.ts';

const literal = /^([-+]?\.?\d[\w.]*|true|false|null|nil|"[^"]*"|'[^']*')$/;

export const isLiteral = (table: Table, node: Scalar): boolean =>
  !isCode(table.format) || literal.test(sourceOf(table, node));

function holdsExpression(table: Table, node: Node): boolean {
  if (node.kind === 'scalar') return typeof node.value === 'string' && !isLiteral(table, node);
  // A tag is the function that the values pass through.
  if (node.kind === 'mapping' && node.tag !== undefined) return true;
  const below = node.kind === 'list' ? node.items : node.entries.map((entry) => entry.node);
  return below.some((each) => holdsExpression(table, each));
}

function isComputed({ table, node }: Spot): boolean {
  if (!isCode(table.format)) return false;
  const text = node.extent ? table.text.slice(node.extent.start, node.extent.end) : table.text;
  return /\w\(/.test(text) || holdsExpression(table, node);
}

/** Whether `code` names a table as an import would. A wrong yes only plays more runs. */
function mentions(code: string, { file }: Table): boolean {
  const { name, dir } = posix.parse(file);
  const stems = /^(index|init)$/.test(name) ? [name, posix.basename(dir)] : [name];
  return stems.some((stem) => ['.', '"', "'"].some((end) => code.includes(stem + end)));
}

/**
 * The tables that the expressions among `used` may be computed from: `BASE * 2` can read any constant of its own file,
 * or of a table that the file imports.
 */
export function tablesBehind(used: readonly Spot[], tables: readonly Table[]): Table[] {
  // Whole declarations, since a call or a spread around a plain value can replace it.
  const declarations = new Map(used.map((spot) => trailOf(spot)[0] ?? spot).map((top) => [top.node, top]));
  const behind = new Set([...declarations.values()].filter(isComputed).map(({ table }) => table));
  for (const { text, format } of behind) {
    if (!isCode(format)) continue;
    for (const other of tables) if (mentions(text, other)) behind.add(other);
  }
  return [...behind];
}
