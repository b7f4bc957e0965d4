import { headline } from '../report/headline.ts';
import type { Report, Verdict } from '../report/report.ts';
import { updateComment } from './comment.ts';
import { attempt } from './github.ts';
import type { CommentMode } from './inputs.ts';
import type { Job, WorkflowRun } from './job.ts';
import type { CommitStatus, State } from './status.ts';

/** A pull request, at the commit that was judged. */
export interface JudgedPull {
  number: number;
  head: string;
}

/** A report, and where it belongs. */
export interface Publication {
  report: Report;
  /** The run that made the report. For the companion, that is not its own. */
  run: WorkflowRun;
  status: CommitStatus;
  pull?: JudgedPull;
  mode: CommentMode;
  /** The address of the artifact. */
  fullReport?: string;
}

const states: Record<Verdict, State> = { pass: 'success', warn: 'success', fail: 'failure', error: 'error' };

/** Everything that needs a write token. Each part may fail without touching the others or the verdict. */
export async function publish(job: Job, publication: Publication): Promise<void> {
  const { report, status, pull, mode } = publication;
  if (report.method.whatIf.length === 0) await status.set(states[report.verdict], headline(report));
  if (pull && mode !== 'never') {
    await attempt('write the comment', () => updateComment(job, pull, publication), 'pull-requests: write');
  }
}
