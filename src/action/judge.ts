import { failureReport } from '../gate/failure.ts';
import type { HistoryRecord } from '../gate/history.ts';
import { recordedCheck } from '../gate/recorded-check.ts';
import type { Report } from '../report/report.ts';
import { problemsOf } from '../shared/fault.ts';
import { chooseBase, type ChosenBase } from './base.ts';
import { attempt } from './github.ts';
import { type KeptHistory, openKeptHistory } from './history.ts';
import { commentMode, type CommentMode } from './inputs.ts';
import type { Job } from './job.ts';
import { withProgress } from './log.ts';
import { mayBeWhatIf, optionsFor } from './play.ts';
import { present } from './present.ts';
import { publish } from './publish.ts';
import { openRunStore, type RunStore } from './run-store.ts';
import { commitStatus } from './status.ts';
import { pullsAt, type Subject } from './subject.ts';

// The runner allows 7.5 seconds between asking and insisting.
const cancelMilliseconds = 5000;

/** Runs the check, and tells everyone who should know. */
export async function judge(job: Job, subject: Subject): Promise<void> {
  const dispatched = subject.kind === 'pull-request' && subject.dispatched;
  const status = commitStatus(job, job.run, subject.commit, () => mayTakeStatus(job, subject));
  let isPlain = !mayBeWhatIf(job) && job.input('base') === undefined;
  let mode: CommentMode = 'on-failure';
  let chosen: ChosenBase | undefined;
  let store: RunStore | undefined;
  let kept: KeptHistory | undefined;
  let report: Report;
  let history: HistoryRecord[] = [];

  const release = onCancel(async () => isPlain && status.set('error', 'Cancelled before a verdict'));
  try {
    mode = commentMode(job);
    chosen = await chooseBase(job, subject);
    isPlain = !mayBeWhatIf(job) && !chosen.whatIf;
    const options = optionsFor(job, subject, chosen);
    if (isPlain) await status.set('pending', 'Playing the game');
    store = await openRunStore(job);
    kept = await openKeptHistory(job, subject);
    const stores = { cache: store?.dir ?? false, extraStores: await store?.shards() } as const;
    const recording = { ...kept.options, onDefaultBranch: kept.options.onDefaultBranch && !chosen.whatIf, plot: true };
    ({ report, history } = await withProgress((onProgress) =>
      recordedCheck({ ...options, ...stores, ...recording, onProgress }),
    ));
    if (chosen.whatIf) report.method.whatIf.push(chosen.whatIf);
  } catch (error) {
    // A dispatch with the wrong checkout is refused, and leaves the pull request's own verdict standing.
    if (dispatched && !chosen) throw error;
    report = failureReport(problemsOf(error));
    if (!isPlain) report.method.whatIf.push('inputs that could not be used');
  } finally {
    release();
  }

  const pull = subject.kind === 'pull-request' ? { number: subject.pull.number, head: subject.commit } : undefined;
  const fullReport = await present(job, report, pull, { points: history, file: await kept?.save() });
  await publish(job, { report, run: job.run, status, pull, mode, fullReport });
  // A dispatch saves into the default branch's cache, which a pull request's code must not fill.
  if (!dispatched) await store?.save();
}

/** A branch's run knows neither a pull request's description nor its base, so it must not speak for one. */
async function mayTakeStatus(job: Job, subject: Subject): Promise<boolean> {
  if (subject.kind !== 'branch') return true;
  const pulls = await attempt('look for a pull request', () => pullsAt(job, subject.commit), 'pull-requests: read');
  return pulls ? pulls.length === 0 : subject.isDefault;
}

/** Has a last word when the job is cancelled or times out. Exiting then stops the game and removes its trees. */
function onCancel(lastWord: () => Promise<unknown>): () => void {
  const signals = ['SIGINT', 'SIGTERM'] as const;
  const cancel = (): void => {
    setTimeout(() => process.exit(1), cancelMilliseconds);
    void lastWord().finally(() => process.exit(1));
  };
  for (const signal of signals) process.on(signal, cancel);
  return () => signals.forEach((signal) => process.off(signal, cancel));
}
