import { headline } from './headline.ts';
import { blocksToMarkdown, type MarkdownOptions } from './markdown/blocks.ts';
import { lineToMarkdown, linkTo } from './markdown/lines.ts';
import { outlineOf } from './outline.ts';
import { withoutCommands } from './printable.ts';
import type { Report } from './report.ts';
import { fewRunsText } from './sections/bands.ts';

export { blocksToMarkdown, type MarkdownOptions };

const openChanges = 8;

/** Nothing to act on, and nothing that a one-line comment would hide. */
function isClean({ verdict, method, findings }: Report): boolean {
  return verdict === 'pass' && method.whatIf.length === 0 && !findings.some(({ trend }) => trend === 'resolved');
}

/** The report as a pull request comment or a job summary. With `compact`, a clean run is one line. */
export function renderMarkdown(report: Report, options: MarkdownOptions & { compact?: boolean } = {}): string {
  if (options.compact && isClean(report)) {
    const details = options.fullReport ? ` · ${linkTo(options.fullReport, 'full report')}` : '';
    const fewRuns = fewRunsText(report).map((text) => ` · ${lineToMarkdown(text)}`);
    return withoutCommands(`${lineToMarkdown({ strong: headline(report) })}${fewRuns.join('')}${details}\n`);
  }
  const parts = outlineOf(report, { changes: openChanges });
  const blocks = [
    parts.whatIf,
    parts.errors,
    parts.failing,
    parts.findings,
    parts.known,
    parts.changes,
    parts.omissions,
    parts.replay,
    parts.holding,
    parts.arena,
    parts.review,
    parts.standing,
    parts.method,
  ];
  return blocksToMarkdown(blocks.flat(), options, `### ${lineToMarkdown(headline(report))}`);
}
