import { setTimeout as sleep } from 'node:timers/promises';
import * as core from '@actions/core';
import type { Report } from '../report/report.ts';
import { commentBody, commentLimit, stampOf } from './comment-body.ts';
import { isRefusal, statusOf } from './github.ts';
import type { CommentMode } from './inputs.ts';
import { isOvertaken, type Job } from './job.ts';
import type { JudgedPull, Publication } from './publish.ts';
import { getPull } from './subject.ts';

const mostTries = 3;

/** Creates this config's one comment, or edits it in place. */
export async function updateComment(job: Job, pull: JudgedPull, publication: Publication): Promise<void> {
  let limit = commentLimit;
  for (let tried = 1; ; tried++) {
    try {
      return await writeComment(job, pull, publication, limit);
    } catch (error) {
      const status = statusOf(error) ?? 0;
      if (tried === mostTries) throw error;
      // A server that counts bytes, not characters, refuses a body that is within the documented limit.
      if (status === 422) limit = Math.floor(limit / 3);
      else if (isFailedCreate(error) && (status >= 500 || status === 429)) await sleep(1000 * tried ** 2);
      else throw error;
    }
  }
}

function isFailedCreate(error: unknown): boolean {
  return (error as { request?: { method?: string } }).request?.method === 'POST';
}

async function writeComment(job: Job, pull: JudgedPull, publication: Publication, limit: number): Promise<void> {
  const { issues } = job.github.rest;
  const [existing, ...duplicates] = await ownComments(job, pull.number);
  // Whatever the mode, a comment that exists is kept true.
  if (!existing && !isWanted(publication.mode, publication.report)) return;

  const stamp = existing && stampOf(job, existing.body);
  if (stamp?.head === pull.head && isOvertaken(publication.run, stamp.run)) {
    return core.info('A later run has written the comment.');
  }
  const body = commentBody(job, pull, publication, { previous: existing?.body, limit });
  if ((await getPull(job, pull.number)).head.sha !== pull.head) {
    return core.info('The pull request has a newer commit, whose run writes the comment.');
  }
  if (existing) await issues.updateComment({ ...job.repo, comment_id: existing.id, body });
  // A create that failed may still have happened, so it is retried only after listing again.
  else await issues.createComment({ ...job.repo, issue_number: pull.number, body, request: { retries: 0 } });
  for (const { id } of duplicates) await issues.deleteComment({ ...job.repo, comment_id: id });
}

function isWanted(mode: CommentMode, report: Report): boolean {
  if (mode === 'always' || report.verdict === 'fail' || report.verdict === 'error') return true;
  return mode === 'on-change' && (report.verdict === 'warn' || report.changes.length > 0);
}

/** Oldest first. Anyone can paste the marker, so the author must match too. */
async function ownComments(job: Job, number: number): Promise<{ id: number; body: string }[]> {
  const query = { ...job.repo, issue_number: number, per_page: 100 };
  const all = await job.github.paginate(job.github.rest.issues.listComments, query);
  const marked = all.filter(({ body = '' }) => stampOf(job, body));
  const author = marked.length > 0 ? await ownLogin(job) : undefined;
  return marked.filter(({ user }) => user?.login === author).map(({ id, body = '' }) => ({ id, body }));
}

async function ownLogin({ github }: Job): Promise<string> {
  try {
    return (await github.rest.users.getAuthenticated()).data.login;
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  // Only GraphQL tells an app's token who it is.
  const answer = await github.graphql<{ viewer?: { login: string } }>('{ viewer { login } }').catch(() => undefined);
  return `${(answer?.viewer?.login ?? 'github-actions').replace(/\[bot\]$/, '')}[bot]`;
}
