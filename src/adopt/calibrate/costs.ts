import { isOfRoster } from '../../bands/band.ts';
import type { Judged } from '../../bands/judge.ts';
import { smallestMisses } from '../../bands/smallest-miss.ts';
import type { Calibration, CostedBand, SubjectProfile } from './result.ts';

export interface Costing {
  subjects: readonly SubjectProfile[];
  jobs: number;
  failEvidence: number;
  maxRuns: number;
  isProposed(judged: Judged): boolean;
  /** The runs that judging all the bands took. */
  runsBySubject: ReadonlyMap<string, number>;
}

/** What the judge took to decide each band, at the pace of this machine. */
export function costsOf(judged: readonly Judged[], costing: Costing): Pick<Calibration, 'bands' | 'cost'> {
  const { subjects, jobs, runsBySubject } = costing;
  const slowest = Math.max(...subjects.map(({ msPerRun }) => msPerRun));
  const minutesOf = (label: string, runs: number): number =>
    (runs * (subjects.find((subject) => subject.label === label)?.msPerRun ?? slowest)) / jobs / 60_000;
  const bands = judged.map((each): CostedBand => {
    const { id, status, kind, share, min, max, maxDrop, maxRise, estimate, judge, approximate } = each.result;
    const { band } = each.settled;
    const runs = Math.round(each.settled.runs * (band.gauge.cost ?? 1));
    return {
      ...{ id, proposed: costing.isProposed(each), status, kind, share, min, max, maxDrop, maxRise, estimate },
      ...{ judge, approximate, runs, minutes: minutesOf(isOfRoster(band) ? 'arena' : band.subject, runs) },
      catches: smallestMisses(each.settled, costing),
    };
  });
  const total = (term: (label: string, runs: number) => number): number =>
    [...runsBySubject].reduce((sum, [label, runs]) => sum + term(label, runs), 0);
  return { bands, cost: { runs: total((_, runs) => runs), minutes: total(minutesOf) } };
}
