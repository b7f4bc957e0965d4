import stringWidth from 'string-width';
import { isVerbatim, type Block, type Detail } from '../blocks.ts';
import { manyLines, withoutCommands } from '../printable.ts';
import { lineToText, paletteOf, toned, wrapped, type TextOptions } from './lines.ts';

// One very long cell overflows its own row instead of stretching every other.
const WIDEST_COLUMN = 60;

function indented(text: string, indent: string): string {
  return manyLines(text).replace(/^(?=.)/gm, indent);
}

function detailsToText(details: readonly Detail[], indent: string, options: TextOptions): string[] {
  return details.map((detail) =>
    isVerbatim(detail) ? indented(detail.verbatim, `${indent}  `) : wrapped(detail, indent, `${indent}  `, options),
  );
}

function tableToText({ columns, rows }: Block & { kind: 'table' }, options: TextOptions): string {
  const header = columns.map(({ title }) => paletteOf(options).dim(lineToText(title, options)));
  const body = rows.map(({ cells, tone }) =>
    cells.map((cell, index) => toned(lineToText(cell, options), index === 0 ? tone : undefined, options)),
  );
  const widths = header.map((title, index) =>
    body.reduce(
      (most, cells) => Math.max(most, Math.min(WIDEST_COLUMN, stringWidth(cells[index] ?? ''))),
      stringWidth(title),
    ),
  );
  const aligned = (cells: string[]): string => {
    const padded = cells.map((cell, index) => {
      const padding = ' '.repeat(Math.max(0, (widths[index] ?? 0) - stringWidth(cell)));
      return columns[index]?.align === 'right' ? padding + cell : cell + padding;
    });
    return `  ${padded.join('  ')}`.trimEnd();
  };
  const indent = ' '.repeat(4 + Math.min(widths[0] ?? 0, 10));
  return [
    aligned(header),
    ...rows.flatMap((row, index) => [aligned(body[index] ?? []), ...detailsToText(row.details ?? [], indent, options)]),
  ].join('\n');
}

function blockToText(block: Block, options: TextOptions): string {
  switch (block.kind) {
    case 'heading':
      return lineToText({ strong: block.text }, options);
    case 'paragraph':
      return wrapped(block.text, '', '', options);
    case 'list':
      return block.items.map((item) => wrapped(item, '  ', '    ', options)).join('\n');
    case 'entries':
      return block.entries
        .flatMap(({ text, details }) => [
          wrapped(text, '  ', '    ', options),
          ...detailsToText(details, '      ', options),
        ])
        .join('\n');
    case 'table':
      return tableToText(block, options);
    case 'code':
      // Not indented, so that a patch or a config can be pasted as it is.
      return manyLines(block.text);
    case 'fold':
      return blocksToText([{ kind: 'heading', text: block.summary }, ...block.blocks], options).trimEnd();
  }
}

/** Blocks for a terminal or a log, with every fold open. It ends with a line break. */
export function blocksToText(blocks: readonly Block[], options: TextOptions = {}): string {
  let text = '';
  let previous: Block | undefined;
  for (const block of blocks) {
    const rendered = blockToText(block, options);
    if (rendered === '') continue;
    const close = !previous || (previous.kind === 'heading' && block.kind !== 'heading');
    text += `${close ? '' : '\n'}${rendered}\n`;
    previous = block;
  }
  return withoutCommands(text);
}
