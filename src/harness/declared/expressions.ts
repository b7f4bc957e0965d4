import { posix } from 'node:path';
import { isCode } from '../../tables/source-code.ts';
import { sourceOf, type Spot } from '../../tables/spot.ts';
import type { Node, Scalar, Table } from '../../tables/tree.ts';

const literal = /^([-+]?\.?\d[\w.]*|true|false|null|nil|"[^"]*"|'[^']*')$/;

export const isLiteral = (table: Table, node: Scalar): boolean =>
  !isCode(table.format) || literal.test(sourceOf(table, node));

function holdsExpression(table: Table, node: Node): boolean {
  if (node.kind === 'scalar') return typeof node.value === 'string' && !isLiteral(table, node);
  const below = node.kind === 'list' ? node.items : node.entries.map((entry) => entry.node);
  return below.some((each) => holdsExpression(table, each));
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
  const computed = used.filter(({ table, node }) => isCode(table.format) && holdsExpression(table, node));
  const behind = new Set(computed.map(({ table }) => table));
  for (const { text, format } of behind) {
    if (!isCode(format)) continue;
    for (const other of tables) if (mentions(text, other)) behind.add(other);
  }
  return [...behind];
}
