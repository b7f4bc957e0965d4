import { didYouMean } from '../../shared/suggest.ts';
import type { Finding } from '../../shared/finding.ts';
import { encodingOf, lineAt } from '../encoding.ts';
import { separatorNames } from '../grid/dialect.ts';
import { Grid, type GridRow } from '../grid/grid.ts';
import { isRemark } from '../grid/header.ts';
import { cellEnd, cellsOf, isQuoted, unquote } from '../grid/records.ts';
import { configuredKey } from '../identity.ts';
import { childNodes, fieldNames, isRowList } from '../nodes.ts';
import type { List, Node, Table } from '../tree.ts';
import { checkFlawCount, finding, type Flaw } from './finding.ts';

function isOverlong(row: GridRow, width: number): boolean {
  return row.startOf(width) < row.end && row.grid.textsOf(row).slice(width).some(Boolean);
}

/** A separator typed inside a cell, as in 1,200 or 3,5, moves every later value of its row into the wrong column. */
export function raggedRows(table: Table): Flaw[] {
  const { root, file } = table;
  if (!(root instanceof Grid) || !root.header) return [];
  const width = root.names.length;
  // One native scan clears most files: where each row is one line, an overlong row needs that many separators on it.
  const mark = `\\u${root.separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const crowdedLine = new RegExp(`[\\r\\n](?:[^${mark}\\r\\n]*?${mark}){${width}}`);
  if (root.wrapped.size === 0 && !crowdedLine.test(root.text)) return [];
  const overlong = root.items.filter((row) => isOverlong(row, width));
  checkFlawCount(table, overlong.length, 'overlong rows');
  return overlong.map((row) => {
    const texts = root.textsOf(row);
    const subject = texts.find(Boolean) ?? file;
    return {
      id: subject,
      finding: finding('tables/ragged-row', {
        subject,
        message: `The row of ${subject} has ${texts.length} cells and the header has ${width}, so its values may sit in the wrong columns.`,
        fix: `Put double quotes around any cell that contains ${separatorNames[root.separator] ?? root.separator}, or name the extra column.`,
        file,
        line: row.line,
      }),
    };
  });
}

export function ambiguousNumbers({ root, file }: Table): Flaw[] {
  if (!(root instanceof Grid) || root.mark.doubtAt === undefined) return [];
  const { doubtAt } = root.mark;
  const cell = root.text.slice(doubtAt, cellEnd(root, doubtAt));
  const message = `${unquote(cell).trim()} could have decimals or thousands, and no other number in the file shows which. It is read as ${root.read(cell)}.`;
  const fix = 'Set decimal: comma or decimal: point in its tables entry.';
  return [
    {
      id: '',
      finding: finding('tables/ambiguous-number', {
        subject: file,
        message,
        fix,
        file,
        line: lineAt(root.text, doubtAt),
      }),
    },
  ];
}

export function unknownKey({ root, file, options }: Table): Finding[] {
  if (options.key === undefined) return [];
  const listsIn = (node: Node): List[] => [
    ...(isRowList(node) ? [node] : []),
    ...(node instanceof Grid ? [] : childNodes(node).flatMap(listsIn)),
  ];
  const lists = listsIn(root);
  if (lists.length === 0 || lists.some((list) => configuredKey(list, options))) return [];
  const known = lists.flatMap(fieldNames);
  const missing = [options.key].flat().find((field) => !known.includes(field)) ?? String(options.key);
  const message = `The key of ${file} is set to "${missing}", which its rows do not have. They are matched by another.`;
  return [
    finding('tables/unknown-key', {
      subject: file,
      message,
      fix: didYouMean(missing, known),
      file,
      line: lists[0]?.line,
    }),
  ];
}

/** A first row of words is taken to describe the columns. If that guess is wrong, an edit to it must not go unseen. */
export function editedCaptions({ root: old }: Table, { root: grid, file }: Table): Finding[] {
  if (!(old instanceof Grid && grid instanceof Grid)) return [];
  const known = [...old.captions, ...old.items.slice(0, 5)].map((record) => old.textsOf(record).filter(Boolean));
  if (old.names.join() !== grid.names.join()) return [];
  return grid.captions.flatMap((record) => {
    const texts = grid.textsOf(record);
    const namesakes = known.filter(([first]) => first === texts[0]);
    const isKept = namesakes.some((was) => was.join() === texts.filter(Boolean).join());
    if (namesakes.length === 0 || isKept || texts[0] === '#' || isRemark(texts)) return [];
    const message = `The row of ${texts[0]} changed, but it has no numbers and is read as a description of the columns.`;
    const fix = `If it holds values, set header: ${grid.line} in its tables entry.`;
    return finding('tables/skipped-row', { subject: file, message, fix, file, line: record.line, trend: 'new' });
  });
}

/** What a program does to cells that need no quotes, judged by the first row of names and the first of values. */
function quoting(grid: Grid): string {
  const cells = [grid.header, ...grid.items.slice(0, 20)].flatMap((record) => (record ? cellsOf(grid, record) : []));
  const mostlyQuoted = (kind: RegExp): boolean => {
    const plain = cells.filter((cell) => kind.test(unquote(cell).trim()));
    return plain.filter(isQuoted).length * 2 > plain.length;
  };
  if (!mostlyQuoted(/^\p{L}[\p{L}\w ]*$/u)) return 'quotes only where needed';
  return mostlyQuoted(/^[\d.]+$/) ? 'quotes around every cell' : 'quotes around text';
}

function savedAs({ root, bytes, options, format }: Table): (string | undefined)[] {
  if (format === 'xlsx') return [];
  const { name, mark } = encodingOf(bytes, options.encoding);
  const encoding = name.toUpperCase() + (mark > 0 && name === 'utf-8' ? ' with a byte order mark' : '');
  if (!(root instanceof Grid) || root.items.length === 0) return [encoding];
  const decimals = root.mark.certain ? `decimal ${root.mark.decimalComma ? 'commas' : 'points'}` : undefined;
  return [encoding, separatorNames[root.separator] ?? root.separator, quoting(root), decimals];
}

/** Line ends are left out: git changes those on checkout. */
export function resaved(before: Table, after: Table): Finding[] {
  const old = savedAs(before);
  const shifts = savedAs(after).flatMap((now, at) =>
    now && old[at] && now !== old[at] ? [`${now} instead of ${old[at]}`] : [],
  );
  if (shifts.length === 0) return [];
  const { file } = after;
  const message = `${file} was saved in another way: ${shifts.join('; ')}. That changes no value, but the game's loader may mind.`;
  const fix = 'Save it as before, or check that the game still reads it.';
  return [finding('tables/resaved', { subject: file, message, fix, file, line: 1, trend: 'new' })];
}
