import type { CheckOptions } from '../gate/options.ts';
import type { ChosenBase } from './base.ts';
import { wholeNumber } from './inputs.ts';
import type { Job } from './job.ts';
import type { Subject } from './subject.ts';

/** The options that the event and the inputs give. A shard and its judge must agree on all of them. */
export function optionsFor(job: Job, subject: Subject, { base }: ChosenBase): CheckOptions {
  return {
    cwd: job.cwd,
    env: job.env,
    config: job.input('config'),
    base,
    seed: wholeNumber(job, 'seed', 0),
    maxRuns: wholeNumber(job, 'max-runs'),
    only: job.input('only'),
    pullRequest:
      subject.kind === 'pull-request' ? { title: subject.pull.title, body: subject.pull.body ?? '' } : 'unavailable',
    // A dispatch that names a seed or a filter wants to see games played.
    skipUntouched: subject.kind !== 'branch' && !mayBeWhatIf(job),
    // A schedule would otherwise fail for ever on a fault that every pull request is let off.
    oldTables: true,
    replayAll: subject.kind === 'branch' && subject.isDefault,
  };
}

/** Whether these inputs can depart from the configured check. Only the report knows whether they did. */
export function mayBeWhatIf(job: Job): boolean {
  return (['seed', 'max-runs', 'only'] as const).some((name) => job.input(name) !== undefined);
}
