import type { NoteStatus } from '../../notes/result.ts';
import { counted, countText, percent, signed, step } from '../../shared/figures.ts';
import { listed } from '../../shared/lists.ts';
import type { Change, Sweep } from '../../tables/change.ts';
import type { Entry, Inline } from '../blocks.ts';
import { clipped } from '../printable.ts';
import type { NotedChange, Report } from '../report.ts';

type Value = Change['before'];

const longestValue = 80;

const noteWords: Record<Exclude<NoteStatus, 'not-supplied'>, string> = {
  ok: 'in the notes',
  silent: 'not in the notes',
  'wrong-number': 'wrong number in the notes',
  'wrong-direction': 'wrong direction in the notes',
  understated: 'understated in the notes',
  unclear: 'unclear in the notes',
};

function valueText(value: Value, written?: string, from = 0): string {
  const text = written ?? String(value);
  const shown = clipped(from > 0 ? `…${text.slice(from)}` : text, longestValue);
  return typeof value === 'string' ? `"${shown}"` : shown;
}

/** Where to start quoting two long texts so that their first difference shows. */
function firstDifference(before: Value, after: Value): number {
  if (typeof before !== 'string' || typeof after !== 'string') return 0;
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  return at < longestValue - 20 || Math.max(before.length, after.length) <= longestValue ? 0 : at - 20;
}

function moveText({
  before,
  after,
  written,
  numbers,
}: Pick<Change, 'before' | 'after' | 'written' | 'numbers'>): string {
  if (before === undefined && after === undefined) return 'changed';
  const from = written ? 0 : firstDifference(before, after);
  const side = (value: Value, spelling?: string): string =>
    value === undefined ? (spelling ?? '(several values)') : valueText(value, spelling, from);
  const pairs = typeof before === 'number' && typeof after === 'number' ? [{ before, after }] : (numbers ?? []);
  const steps = pairs.flatMap((pair) => step(pair.before, pair.after) ?? []).filter((text) => !/^.0%$/.test(text));
  const size = steps.length > 0 ? ` (${steps.slice(0, 5).join(', ')}${steps.length > 5 ? ', …' : ''})` : '';
  return `${side(before, written?.before)} → ${side(after, written?.after)}${size}`;
}

/** "Ghoul damage 12 → 18 (+50%)". */
export function changeText(change: Change): string {
  const name = [change.entity, change.field].filter(Boolean).join(' ') || change.file;
  const { kind, before, after, written, renamedFrom } = change;
  if (kind === 'added') return `${name} added${after === undefined ? '' : `: ${valueText(after, written?.after)}`}`;
  if (kind === 'removed') {
    return `${name} removed${before === undefined ? '' : ` (was ${valueText(before, written?.before)})`}`;
  }
  if (renamedFrom === undefined) return `${name} ${moveText(change)}`;
  const isTheRename = before === undefined || String(before) === renamedFrom;
  return isTheRename
    ? `${renamedFrom} renamed to ${String(after ?? change.entity)}`
    : `${name} ${moveText(change)} (formerly ${renamedFrom})`;
}

/** "Ghoul damage 12 → 18 (+50%), data/enemies.csv:14". */
export function changeLine(change: Change): Inline[] {
  return [changeText(change), ', ', { place: change }];
}

function sweepText({ kind, field, count, factor }: Sweep): string {
  const entries = counted(count, 'entry', 'entries');
  if (kind !== 'scaled') return `${field} ${kind === 'field-added' ? 'added to' : 'removed from'} ${entries}`;
  const by = factor === undefined ? 'scaled' : `×${Number(factor.toPrecision(4))} (${signed(factor - 1, percent)})`;
  return `${field} ${by} for ${entries}`;
}

function noteParts(changes: readonly NotedChange[]): Inline[] {
  return Object.entries(noteWords).flatMap(([status, words]) => {
    const count = changes.filter((change) => change.note.status === status).length;
    return count === 0 ? [] : ` · ${count === changes.length ? '' : `${countText(count)} `}${words}`;
  });
}

function heirsOf({ inheritedBy = [] }: Change): string[] {
  if (inheritedBy.length === 0) return [];
  const heirs = inheritedBy.slice(0, 8).map((heir) => `${heir.entity} ${heir.field} ${moveText(heir)}`);
  const more = inheritedBy.length - heirs.length;
  return [`Inherited by ${listed(more > 0 ? [...heirs, `${more} more`] : heirs)}.`];
}

/** One entry for each change, or for each sweep unless `expanded`. The causes of broken bands come first. */
export function changeEntries(report: Report, details: (change: Change) => string[], expanded: boolean): Entry[] {
  const causes = new Set([...report.bands, ...report.checks].flatMap((result) => result.causes));
  const sweeps = new Map(
    expanded ? [] : report.sweeps.map((sweep) => [sweep.id, { sweep, members: [] as NotedChange[] }]),
  );
  const blamed: NotedChange[] = [];
  // A long list is cut, so the likely accidents must not be at its end.
  const suspects = new Set(
    report.findings.filter(({ rule }) => rule.startsWith('tables/')).map(({ address }) => address),
  );
  const others: NotedChange[] = [];
  for (const change of report.changes) {
    const swept = change.sweep === undefined ? undefined : sweeps.get(change.sweep);
    swept?.members.push(change);
    if (causes.has(change.address)) blamed.push(change);
    else if (!swept) others.push(change);
  }
  const entryOf = (change: NotedChange): Entry => ({
    text: [...changeLine(change), ...noteParts([change])],
    details: [...heirsOf(change), ...details(change)],
  });
  return [
    ...blamed.map(entryOf),
    ...[...sweeps.values()].map(({ sweep, members }) => ({
      text: [sweepText(sweep), ', ', { place: sweep }, ...noteParts(members)],
      details: [],
    })),
    ...others.sort((a, b) => Number(suspects.has(b.address)) - Number(suspects.has(a.address))).map(entryOf),
  ];
}
