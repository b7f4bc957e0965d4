import type { Finding, Severity } from '../../shared/finding.ts';
import { joined, type Detail, type Entry, type Inline, type Tone } from '../blocks.ts';
import { clipped } from '../printable.ts';
import type { Report } from '../report.ts';
import { ownFindings } from '../tally.ts';

const severityWords: Record<Severity, { status: string; tone?: Tone }> = {
  error: { status: 'Error', tone: 'bad' },
  warn: { status: 'Warning', tone: 'warn' },
  info: { status: 'Info' },
};

const leadingPerRule = 5;

export function toPaste(suggestion: string | undefined): Detail[] {
  if (!suggestion) return [];
  return suggestion.includes('\n') ? ['To paste:', { verbatim: suggestion }] : [['To paste: ', { code: suggestion }]];
}

export function findingEntry(finding: Finding): Entry {
  const { rule, severity, message, file, line, trend, quote, fix, suggestion, related = [] } = finding;
  const word: Inline = trend === 'resolved' ? { status: 'Resolved', tone: 'good' } : severityWords[severity];
  const marks = [
    ...(file === undefined ? [] : [{ place: { file, line } }]),
    { code: rule },
    ...(trend === 'worse' ? ['worse than on the base'] : []),
  ];
  const places = related.map((place) => ({ place }));
  return {
    text: [word, ` ${message} (`, ...joined(marks, ', '), ')'],
    details: [
      ...(quote ? [`The line reads: “${clipped(quote.trim(), 300)}”`] : []),
      ...(places.length > 0 ? [['See also ', ...joined(places.slice(0, 5), ', '), '.']] : []),
      ...(trend === 'resolved' ? [] : [...(fix ? [fix] : []), ...toPaste(suggestion)]),
    ],
  };
}

function rank({ severity, trend }: Finding): number {
  return trend === 'resolved' ? 2 : { error: 0, warn: 1, info: 3 }[severity];
}

/** Findings that are new, worse or resolved lead, a few of each rule, so that one noisy rule cannot hide another. */
export function sortedFindings(report: Report): Record<'leading' | 'more' | 'standing', Finding[]> {
  const groups = { leading: [] as Finding[], more: [] as Finding[], standing: [] as Finding[] };
  const seen = new Map<string, number>();
  for (const finding of ownFindings(report).toSorted((a, b) => rank(a) - rank(b))) {
    if (finding.trend === 'standing') groups.standing.push(finding);
    else {
      const count = (seen.get(finding.rule) ?? 0) + 1;
      seen.set(finding.rule, count);
      groups[count <= leadingPerRule ? 'leading' : 'more'].push(finding);
    }
  }
  return groups;
}
