import { rounded } from '../../shared/figures.ts';
import type { Finding } from '../../shared/finding.ts';
import type { Change } from '../change.ts';
import { peersOf } from '../diff/scaling.ts';
import { keyRank } from '../key-names.ts';
import { childNodes } from '../nodes.ts';
import { resolveAll } from '../resolve.ts';
import type { Table } from '../tree.ts';
import { finding } from './finding.ts';

const month = '(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\\p{L}*\\.?';
const date = new RegExp(
  `^(\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}(\\b|T).*|\\d{1,2}[-/. ]+${month}([-/. ]+\\d+)?|${month}[-/. ]+\\d+|\\d+月\\d+日)$`,
  'iu',
);

export function nameOf({ entity, field }: Change): string {
  return `${entity} ${field}`.trim();
}

export function placeOf({
  entity,
  file,
  line,
  address,
}: Change): Pick<Finding, 'subject' | 'file' | 'line' | 'address' | 'trend'> {
  return { subject: entity, file, line, address, trend: 'new' };
}

export function stepOf({ before, after, written }: Change): string {
  return `from ${written?.before ?? before} to ${written?.after ?? after}`;
}

function turnedToText(change: Change, text: string): Finding {
  const isDate = date.test(text);
  return finding('tables/number-to-text', {
    ...placeOf(change),
    message: `${nameOf(change)} was the number ${change.written?.before ?? change.before} and is now the ${isDate ? 'date' : 'text'} "${text}".`,
    fix: isDate
      ? 'A spreadsheet may have converted it. Type the number again, in a cell formatted as a number.'
      : 'Write it as a plain number, unless the game expects text here.',
  });
}

const apart = (a: number, b: number): number => Math.max(Math.abs(a / b), Math.abs(b / a));

/** A big step is a likely slip only if it also leaves the value out of line with the rest of its column. */
function magnitude(change: Change, before: number, after: number, peers: readonly number[]): Finding[] {
  const sizes = peers
    .filter(Boolean)
    .map(Math.abs)
    .sort((a, b) => a - b);
  const [least, median, most] = [sizes[0] ?? 0, sizes[sizes.length >> 1], sizes.at(-1) ?? 0];
  if (median !== undefined) {
    const outside = Math.abs(after) < least || Math.abs(after) > most;
    const lonely = sizes.filter((size) => apart(size, after) <= 2).length < sizes.length / 4;
    if (apart(after, median) < Math.max(3, apart(before, median)) || !(outside || lonely)) return [];
  }
  const times = `${rounded(apart(before, after), 1)}× ${Math.abs(after) > Math.abs(before) ? 'up' : 'down'}`;
  const column = median === undefined ? '' : ` The median of the other rows is ${median}.`;
  const message = `${nameOf(change)} went ${stepOf(change)}, a step of ${times}.${column}`;
  return [
    finding('tables/magnitude', {
      ...placeOf(change),
      message,
      fix: 'Check for a slipped decimal point or a stray digit.',
    }),
  ];
}

function signFlip(change: Change, before: number, after: number, peers: readonly number[]): Finding[] {
  // Modifiers cross zero by design, and their column shows it.
  if (after !== -before && peers.some((peer) => peer * after > 0)) return [];
  const message = `${nameOf(change)} changed sign, ${stepOf(change)}.`;
  return [finding('tables/sign-flip', { ...placeOf(change), message, fix: 'Check for a lost or stray minus sign.' })];
}

/** A failed export leaves an empty file, or a header alone. Rows that moved elsewhere are no changes, so they pass. */
export function emptied({ root, file }: Table, changes: readonly Change[]): Finding[] {
  if (childNodes(root).length > 0 || !changes.some(({ kind }) => kind === 'removed')) return [];
  const fix = 'Export it again. If the table is no longer used, delete the file.';
  return [
    finding('tables/emptied', {
      subject: file,
      message: `${file} has lost all its values.`,
      fix,
      file,
      line: 1,
      trend: 'new',
    }),
  ];
}

/** Changed values that look like a slip of the hand or of a spreadsheet. */
export function slips(changes: readonly Change[], tables: readonly Table[]): Finding[] {
  const peers = ({ address }: Change): number[] =>
    resolveAll(tables, address)
      .flatMap((spot) => peersOf(spot, 100))
      .filter((value) => typeof value === 'number');

  return changes.flatMap((change) => {
    if (change.kind !== 'changed' || change.renamedFrom !== undefined || keyRank(change.field) !== undefined) return [];
    const { before, after, numbers } = change;
    if (typeof before === 'number' && typeof after === 'string') return after ? [turnedToText(change, after)] : [];
    const [step] =
      typeof before === 'number' && typeof after === 'number'
        ? [{ before, after }]
        : numbers?.length === 1
          ? numbers
          : [];
    if (!step || step.before * step.after === 0 || change.sweep !== undefined) return [];
    if (step.before * step.after < 0) return signFlip(change, step.before, step.after, peers(change));
    // Text has no column to confirm a slip, so there only the same digits, shifted, count.
    const ratio = apart(step.before, step.after);
    const isBig = numbers ? /^10+$/.test(rounded(ratio)) : ratio >= 8;
    return isBig ? magnitude(change, step.before, step.after, numbers ? [] : peers(change)) : [];
  });
}
