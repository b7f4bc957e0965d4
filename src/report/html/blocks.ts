import { countText } from '../../shared/figures.ts';
import {
  inlinesOf,
  isVerbatim,
  wordsOf,
  type Block,
  type Detail,
  type Inline,
  type Line,
  type Row,
} from '../blocks.ts';
import { escapeMarkup, manyLines, oneLine } from '../printable.ts';

// A browser chokes on far more, and report.json has them all.
const mostRows = 5000;
const longestUnbroken = 18;

function inlineToHtml(part: Inline): string {
  const text = escapeMarkup(oneLine(wordsOf(part)));
  if (typeof part === 'string') return text;
  if ('status' in part) return `<span class="status ${escapeMarkup(part.tone ?? '')}">${text}</span>`;
  return 'strong' in part ? `<strong>${text}</strong>` : `<code>${text}</code>`;
}

export function lineToHtml(line: Line): string {
  return inlinesOf(line).map(inlineToHtml).join('');
}

/** A box that scrolls sideways. It takes focus, so that a keyboard can scroll it. */
export function scrolling(label: string, html: string): string {
  return `<div class="scroll" tabindex="0" role="group" aria-label="${lineToHtml(label)}">${html}</div>`;
}

const preformatted = (text: string): string => `<pre tabindex="0">${escapeMarkup(manyLines(text))}</pre>`;

function detailsToHtml(details: readonly Detail[]): string {
  return details
    .map((detail) =>
      isVerbatim(detail) ? preformatted(detail.verbatim) : `<p class="detail">${lineToHtml(detail)}</p>`,
    )
    .join('');
}

function capped<Item>(items: readonly Item[], write: (item: Item) => string, wrap: (rows: string) => string): string {
  const more = items.length - mostRows;
  const ending = more > 0 ? `<p>… and ${countText(more)} more in the JSON report.</p>` : '';
  return wrap(items.slice(0, mostRows).map(write).join('\n')) + ending;
}

/** A further column of drawings, one for each row. */
export interface Plots {
  title: string;
  of(row: Row): string;
}

function tableToHtml({ columns, rows }: Block & { kind: 'table' }, plots?: Plots): string {
  const align = (index: number, cell: Line = ''): string =>
    columns[index]?.align ? ` class="figure${wordsOf(cell).length > longestUnbroken ? ' long' : ''}"` : '';
  const titles = columns.map(({ title }, index) => `<th scope="col"${align(index)}>${lineToHtml(title)}</th>`);
  if (plots) titles.push(`<th scope="col" class="plot">${plots.title}</th>`);
  const rowToHtml = (row: Row): string => {
    const cells = row.cells.map((cell, index) => `<td${align(index, cell)}>${lineToHtml(cell)}</td>`);
    if (plots) cells.push(`<td class="plot">${plots.of(row)}</td>`);
    const details = row.details?.length
      ? `<tr class="details"><td></td><td colspan="${titles.length - 1}">${detailsToHtml(row.details)}</td></tr>`
      : '';
    return `<tr${row.tone ? ` class="${row.tone}"` : ''}>${cells.join('')}</tr>${details}`;
  };
  const label = `Table: ${columns
    .slice(0, 4)
    .map(({ title }) => title)
    .join(', ')}`;
  return capped(rows, rowToHtml, (body) =>
    scrolling(label, `<table><thead><tr>${titles.join('')}</tr></thead><tbody>${body}</tbody></table>`),
  );
}

export function foldToHtml(summary: string, html: string, open = false): string {
  return `<details${open ? ' open' : ''}><summary>${lineToHtml(summary)}</summary>${html}</details>`;
}

function blockToHtml(block: Block, level: number, plots?: Plots): string {
  switch (block.kind) {
    case 'heading':
      return `<h${level}>${lineToHtml(block.text)}</h${level}>`;
    case 'paragraph':
      return `<p>${lineToHtml(block.text)}</p>`;
    case 'list':
      return capped(
        block.items,
        (item) => `<li>${lineToHtml(item)}</li>`,
        (items) => `<ul>${items}</ul>`,
      );
    case 'entries':
      return capped(
        block.entries,
        ({ text, details }) => `<li>${lineToHtml(text)}${detailsToHtml(details)}</li>`,
        (items) => `<ul class="entries">${items}</ul>`,
      );
    case 'table':
      return tableToHtml(block, block.rows.some((row) => row.band) ? plots : undefined);
    case 'code':
      return preformatted(block.text);
    case 'fold':
      return foldToHtml(block.summary, blocksToHtml(block.blocks, 3, plots));
  }
}

export function blocksToHtml(blocks: readonly Block[], level = 2, plots?: Plots): string {
  return blocks.map((block) => blockToHtml(block, level, plots)).join('\n');
}
