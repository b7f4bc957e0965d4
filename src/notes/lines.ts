import { step } from '../shared/figures.ts';
import type { Change } from '../tables/change.ts';
import { asMarkdown } from './text/markup.ts';

type Write = (text: string) => string;
const asIs: Write = (text) => text;
const maxValueLength = 80;

export function valueOf(change: Change, side: 'before' | 'after', write: Write = asIs): string {
  const value = change.written?.[side] ?? change[side];
  if (value === undefined) return '';
  const text = value === '' || value === null ? 'none' : String(value);
  return write(text.length > maxValueLength ? `${text.slice(0, maxValueLength).replace(/\p{Cs}$/u, '')}…` : text);
}

/** "+50%", where the change is one number's. */
export function stepOf({ before, after, numbers }: Change): string | undefined {
  if (typeof before === 'number' && typeof after === 'number') return step(before, after);
  const [only] = numbers?.length === 1 ? numbers : [];
  return only && step(only.before, only.after);
}

/** "12 → 18 (+50%)", "added (5)" or "removed". */
export function moveOf(change: Change, write: Write = asIs): string {
  const [before, after] = [valueOf(change, 'before', write), valueOf(change, 'after', write)];
  if (change.kind === 'added') return after ? `added (${after})` : 'added';
  if (change.kind === 'removed') return before ? `removed (was ${before})` : 'removed';
  const size = stepOf(change);
  return before && after ? `${before} → ${after}${size ? ` (${size})` : ''}` : 'changed';
}

/** The ways in which a note for one change is drafted. The check knows each of them word for word. */
export interface Drafted {
  /** A bullet that stands alone, as findings suggest. */
  alone: string;
  heading: string;
  /** A bullet under the heading. */
  bullet: string;
  row: string;
}

export function drafted(change: Change, title: string): Drafted {
  const [entity, field] = [asMarkdown(title), change.field === '' ? '' : asMarkdown(change.field)];
  const move = moveOf(change, asMarkdown);
  const size = change.kind === 'changed' ? (stepOf(change) ?? '') : change.kind;
  const cells = [entity, field, valueOf(change, 'before', asMarkdown), valueOf(change, 'after', asMarkdown), size];
  return {
    alone: `- ${entity}${field && ` ${field}`}: ${move}`,
    heading: `### ${entity}`,
    bullet: `- ${field && `${field}: `}${move}`,
    row: `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
  };
}
