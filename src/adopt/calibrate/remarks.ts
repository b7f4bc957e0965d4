import { someOf } from '../../shared/lists.ts';
import type { SubjectProfile } from './result.ts';

const undecided = /^(draw|drawn|tie|tied|stalemate|time[-_ ]?out|timed[-_ ]?out)$/i;

/** What the list of metrics does not make plain. */
export function metricRemarks(subjects: readonly SubjectProfile[]): string[] {
  const endless = subjects.flatMap(({ label, metrics }) => {
    const ends = metrics.flatMap((metric) =>
      metric.kind === 'outcome' && metric.distinct === 1 && undecided.test(metric.shares[0]!.outcome)
        ? `${metric.name}=${metric.shares[0]!.outcome}`
        : [],
    );
    return ends[0] ? `"${label}" (${ends[0]})` : [];
  });
  const lists = new Set(
    subjects.flatMap(({ metrics }) => metrics.flatMap(({ name }) => /^(.+)\.length$/.exec(name)?.[1] ?? [])),
  );
  return [
    ...(endless.length > 0
      ? [`Nobody ever won in ${someOf(endless, 5)}. See that the game can be decided before you set bands on it.`]
      : []),
    ...(lists.size > 0
      ? [
          `Only the length of a list is shown (${someOf([...lists], 5)}). To set a band on what it holds, return a total, or name an item, as in ${[...lists][0]}.0.`,
        ]
      : []),
  ];
}
