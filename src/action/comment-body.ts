import { defaultName, runUrl, type Job } from './job.ts';
import { linkedMarkdown } from './markdown.ts';
import type { JudgedPull, Publication } from './publish.ts';

export const commentLimit = 65_536;
// A verdict leaves this share of the comment free, so that a what-if can go under it without cutting it.
const whatIfShare = 0.1;
const whatIfRule = '\n\n<!-- balance-gate what-if -->\n\n---\n\n';

/** The commit and the run whose verdict a comment holds, if it is this config's comment. */
export function stampOf(job: Job, body: string): { head: string; run: number } | undefined {
  const [, key, head = '', run] = /^<!-- balance-gate v1 key=(\w+) head=(\w+) run=(\d+) -->/.exec(body) ?? [];
  return key === job.key ? { head, run: Number(run) } : undefined;
}

/** A verdict replaces the whole comment. A what-if replaces only the last what-if, under the verdict. */
export function commentBody(
  job: Job,
  pull: JudgedPull,
  { report, run, fullReport }: Publication,
  { previous, limit }: { previous?: string; limit: number },
): string {
  const render = (lead: string, room: number): string =>
    lead +
    linkedMarkdown(job, report, {
      compact: true,
      limit: room - lead.length,
      fullReport: fullReport ?? runUrl(job, run),
    });
  const opening = (runId: number): string =>
    `<!-- balance-gate v1 key=${job.key} head=${pull.head} run=${runId} -->\n` +
    (job.name === defaultName ? '' : `\`${job.name.replace(/[`\s]/g, ' ')}\`\n\n`);

  if (report.method.whatIf.length === 0) return render(opening(run.id), Math.floor(limit * (1 - whatIfShare)));
  // Run 0, so that the run which brings the verdict is never taken for an older one.
  const verdict = previous?.replaceAll('\r\n', '\n').split(whatIfRule)[0] ?? `${opening(0)}No verdict is posted yet.`;
  return render(verdict.trimEnd() + whatIfRule, limit);
}
