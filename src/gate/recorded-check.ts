import { gitIn } from '../git/git.ts';
import type { Repo } from '../git/repo.ts';
import type { Report } from '../report/report.ts';
import { Fault, problemsOf } from '../shared/fault.ts';
import { checkProject, unbegunCheck } from './check.ts';
import { type HistoryOptions, type HistoryRecord, openHistory, plotted } from './history.ts';
import { changedPaths } from './inputs.ts';
import type { CheckOptions } from './options.ts';
import { ownOutput } from './own-output.ts';
import { type Project, withProject } from './project.ts';

export interface RecordedCheckOptions extends CheckOptions, HistoryOptions {
  /** For a caller that knows better than the clone does. */
  onDefaultBranch?: boolean;
  /** Whether a page will be made. */
  plot?: boolean;
}

/** `check`, with a default-branch run added to the history, and the points for the page to plot. */
export async function recordedCheck(
  options: RecordedCheckOptions,
): Promise<{ report: Report; history: HistoryRecord[] }> {
  let report: Report | undefined;
  try {
    return await withProject(options, async (project) => {
      report = await checkProject(project, options);
      const history = openHistory(project, options);
      const { verdict, bands, method } = report;
      const point = isWhole(report) ? await defaultBranchCommit(project, options) : undefined;
      if (point) await history.append({ kind: 'check', ...point, verdict, seed: method.seed, bands });
      const isWanted = options.plot || options.history !== undefined;
      return { report, history: isWanted ? plotted(await history.read()) : [] };
    });
  } catch (error) {
    if (!report) return { report: unbegunCheck(options, error), history: [] };
    return { report: { ...report, verdict: 'error', errors: [...report.errors, ...problemsOf(error)] }, history: [] };
  }
}

const isWhole = ({ verdict, bands, method }: Report): boolean =>
  verdict !== 'error' && bands.length > 0 && method.whatIf.length === 0 && method.shard === undefined;

/** The checked-out commit, if it is on the default branch and nothing but the gate's own output differs from it. */
async function defaultBranchCommit(
  project: Project,
  options: RecordedCheckOptions,
): Promise<{ commit: string; committedAt?: string } | undefined> {
  const { repo, root, env, workingTree } = project;
  const commit = repo?.head.commit;
  if (!repo || !commit) return undefined;
  try {
    const edited = workingTree.uncommitted ? changedPaths((await repo.base({ commit })).snapshot, workingTree) : [];
    if (!edited.every(ownOutput(project, options))) return undefined;
    if (!(options.onDefaultBranch ?? (await isOnDefaultBranch(repo, env)))) return undefined;
  } catch (error) {
    // Such as a clone with no default branch. If it matters to the check, the check says so.
    if (error instanceof Fault) return undefined;
    throw error;
  }
  const committedAt = await gitIn(root, env).maybe(['log', '-1', '--no-show-signature', '--format=%cI', commit, '--']);
  return { commit, committedAt };
}

async function isOnDefaultBranch(repo: Repo, env: NodeJS.ProcessEnv): Promise<boolean> {
  const { ref, commit } = await repo.base();
  if (repo.head.ref !== 'HEAD') return repo.head.ref === ref.replace(/^origin\//, '');
  // Most CI systems detach HEAD. A commit that was merged in from a side branch never was the default branch.
  if (commit !== repo.head.commit) return false;
  return (await gitIn(repo.root, env).text(['rev-list', '--first-parent', ref, '--'])).includes(commit);
}
