import type { Tree } from '../../bands/band.ts';
import { printsSummaries } from '../../bands/planning.ts';
import type { Metrics } from '../../harness/game.ts';
import { counted } from '../../shared/figures.ts';
import { someOf } from '../../shared/lists.ts';
import { profileMetrics } from './profile.ts';
import type { HarnessWarning, SubjectProfile } from './result.ts';
import { differing, playRuns, runsOf, type Subject } from './subject.ts';

/** Enough of a `{runs}` command's summaries to see how far they scatter. */
export const summaries = 4;

export interface Surveyed extends SubjectProfile {
  subject: Subject;
  /** Whether the seed made no difference to any run. */
  isAlike: boolean;
}

/** Plays the first `runs` of a subject on every core, and times them. */
export async function survey(
  tree: Tree,
  subject: Subject,
  { runs, jobs, unsound }: { runs: number; jobs: number; unsound: ReadonlySet<string> },
): Promise<Surveyed> {
  const isSummary = printsSummaries(tree.config);
  const all = runsOf(subject, 0, isSummary ? summaries : runs);
  // The first runs start the processes, so they are not timed.
  const warm = await playRuns(tree, all.slice(0, Math.max(1, all.length >> 2)), runs);
  const began = performance.now();
  const rest = await playRuns(tree, all.slice(warm.length), runs);
  const msPerRun = ((performance.now() - began) * Math.min(jobs, rest.length)) / (rest.length * (isSummary ? runs : 1));
  const results = [...warm, ...rest];

  const firsts = new Map<string, Metrics>();
  const varies = results.some((metrics, at) => {
    const { fixture, seed } = all[at]!;
    const first = firsts.get(fixture.label) ?? metrics;
    firsts.set(fixture.label, first);
    // A harness may echo its seed, or time itself, and still never play by it.
    return differing(first, metrics).some((name) => String(metrics[name]) !== String(seed) && !unsound.has(name));
  });
  const metrics = profileMetrics(results, unsound);
  const isTold = firsts.size < results.length && metrics.some(({ name }) => !unsound.has(name));
  return { subject, label: subject.label, runs, msPerRun, metrics, isAlike: isTold && !varies };
}

export function seedWarnings(surveyed: readonly Surveyed[]): HarnessWarning[] {
  const alike = surveyed.filter(({ isAlike }) => isAlike);
  const [first] = alike;
  if (!first) return [];
  const labels = alike.map(({ label }) => `"${label}"`);
  const names = someOf(labels, 5);
  const cause =
    alike.length === surveyed.length ? 'The harness seems to ignore its seed' : 'The seed makes no difference';
  return [
    {
      kind: 'ignores-seed',
      subjects: alike.map(({ label }) => label),
      message: `${cause}: ${counted(first.runs, 'run')} of ${names} all ended alike.`,
      fix: "Pass the seed to the game's generator, see that the game really gets played, and return a metric that varies. If there is no chance in it, judge: estimate with runs: 1 is enough.",
    },
  ];
}
