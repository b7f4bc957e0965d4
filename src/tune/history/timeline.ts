import type { HistoryRecord } from './record.ts';

const mostPoints = 120;

/** A commit counts once, with its latest result, and a line that a merge doubled counts once. Oldest first. */
export function timeline(records: readonly HistoryRecord[]): HistoryRecord[] {
  const distinct = new Map<string, HistoryRecord>();
  for (const record of records.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at))) {
    distinct.set((record.kind === 'check' && record.commit) || JSON.stringify(record), record);
  }
  return [...distinct.values()].sort((a, b) => Date.parse(timeOf(a)) - Date.parse(timeOf(b)));
}

const timeOf = ({ committedAt, at }: HistoryRecord): string => committedAt ?? at;

/**
 * What a page plots: the default branch and the latest tuning session. Earlier sessions tried values that may never
 * have shipped, and would bury the drift. Of a long history, the older part is thinned so that its start still shows.
 */
export function plotted(records: readonly HistoryRecord[]): HistoryRecord[] {
  const latest = records.findLast(({ kind }) => kind === 'tune')?.session;
  const points = records
    .filter(({ kind, session }) => kind === 'check' || (kind === 'tune' && session === latest))
    .map((record) => ({ ...record, at: timeOf(record) }));
  if (points.length <= mostPoints) return points;
  const half = mostPoints / 2;
  const stride = (points.length - half) / half;
  return [...Array.from({ length: half }, (_, index) => points[Math.floor(index * stride)]!), ...points.slice(-half)];
}
