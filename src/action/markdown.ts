import type { Block } from '../report/blocks.ts';
import { blocksToMarkdown, renderMarkdown } from '../report/markdown.ts';
import type { Report } from '../report/report.ts';
import type { Place } from '../shared/fault.ts';
import type { Job } from './job.ts';

/** The report as GitHub shows it, linked to the game's files and to the full report. */
export function linkedMarkdown(
  job: Job,
  report: Report,
  { limit, compact, fullReport }: { limit: number; compact?: boolean; fullReport?: string },
): string {
  const footer = fullReport ? `\n[Full report](${fullReport})\n` : '';
  const text = renderMarkdown(report, {
    limit: limit - footer.length,
    compact,
    fullReport,
    link: fileLinks(job, report),
  });
  return fullReport && text.includes(fullReport) ? text : text + footer;
}

/** A tuning as GitHub shows it. Markdown drops carriage returns, so the exact patch is the one behind the link. */
export function tuneMarkdown(blocks: Block[], { limit, fullReport }: { limit: number; fullReport: string }): string {
  const footer = `\n[Full result, with \`tune.patch\`](${fullReport})\n`;
  return blocksToMarkdown(blocks, { limit: limit - footer.length }) + footer;
}

/** Links to lines of the commit that was played, which for a test merge can differ from the branch's own. */
function fileLinks(job: Job, report: Report): ((place: Place) => string) | undefined {
  const commit = report.method.head?.commit ?? '';
  if (!/^[0-9a-f]{40,64}$/.test(commit)) return undefined;
  return ({ file, line }) => {
    // A fork's report may name any path, and ".." would lead to another repository.
    const path = file.split('/').filter((part) => part !== '..');
    // GitHub renders CSV and Markdown, and shows their lines only as plain text.
    return `${job.repoUrl}/blob/${commit}/${path.map(encodeURIComponent).join('/')}${line ? `?plain=1#L${line}` : ''}`;
  };
}
