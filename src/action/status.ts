import * as core from '@actions/core';
import { attempt } from './github.ts';
import { isOvertaken, runUrl, type Job, type WorkflowRun } from './job.ts';

export type State = 'pending' | 'success' | 'failure' | 'error';

export interface CommitStatus {
  set(state: State, description: string): Promise<void>;
}

/** The status of one commit, as one run may write it. `allowed` is asked before each write. */
export function commitStatus(
  job: Job,
  run: WorkflowRun,
  commit: string,
  allowed: () => Promise<boolean> = () => Promise.resolve(true),
): CommitStatus {
  const { repos } = job.github.rest;
  const overtaken = async (): Promise<boolean> => {
    const { data } = await repos.getCombinedStatusForRef({ ...job.repo, ref: commit, per_page: 100 });
    const current = data.statuses?.find(({ context }) => context === job.name);
    return isOvertaken(run, Number(/\/actions\/runs\/(\d+)$/.exec(current?.target_url ?? '')?.[1]));
  };
  return {
    async set(state, description) {
      if (!(await allowed())) return core.info("The status is left to the pull request's own run.");
      // If the current status cannot be read, writing is still safer than leaving an old success in place.
      if (await overtaken().catch(() => false)) return core.info('A later run has set the status.');
      const status = { sha: commit, context: job.name, state, description, target_url: runUrl(job, run) };
      const write = (): Promise<unknown> => repos.createCommitStatus({ ...job.repo, ...status });
      // The verdict's own write will meet the same refusal, and one warning is enough.
      if (state === 'pending') await write().catch(() => undefined);
      else await attempt(`set the status "${job.name}"`, write, 'statuses: write');
    },
  };
}
