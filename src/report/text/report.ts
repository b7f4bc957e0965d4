import type { Block } from '../blocks.ts';
import { headline, verdictTones } from '../headline.ts';
import { headed, outlineOf } from '../outline.ts';
import { withoutCommands } from '../printable.ts';
import type { Report } from '../report.ts';
import { briefMethod, comparisonText } from '../sections/method.ts';
import { tallyText } from '../tally.ts';
import { blocksToText } from './blocks.ts';
import { lineToText, toned, type TextOptions } from './lines.ts';

const openChanges = 15;

/** The report for a terminal or a log. The verdict comes last, where the eye lands. */
export function renderText(
  report: Report,
  options: TextOptions & { verbose?: boolean; seconds?: number } = {},
): string {
  const { method } = report;
  const full = options.verbose ?? false;
  // Listing is all that `diff` is for, and a run with no base is asked for as a review.
  const listing = full || method.command === 'diff';
  const reviewing = full || (method.command === 'check' && !method.base && report.verdict !== 'error');
  const parts = outlineOf(report, { changes: listing ? Infinity : openChanges, expandSweeps: full });

  const hidden: string[] = [];
  const openIf = (open: boolean, blocks: Block[]): Block[] =>
    blocks.filter((block) => {
      if (open || block.kind !== 'fold') return true;
      hidden.push(block.summary.replace(/^[A-Z]/, (letter) => letter.toLowerCase()));
      return false;
    });
  const comparison = comparisonText(method);
  const body: Block[] = [
    ...(comparison ? [{ kind: 'paragraph' as const, text: comparison }] : []),
    ...parts.whatIf,
    ...openIf(listing, parts.changes),
    ...(reviewing ? parts.holding : []),
    ...openIf(reviewing, [...parts.arena, ...parts.review]),
    ...openIf(full, parts.standing),
    ...parts.known,
    ...openIf(listing || reviewing, parts.findings),
    ...openIf(full, headed('Bands', parts.failing)),
    ...parts.errors,
    ...(reviewing ? parts.method : []),
  ];
  const footnotes: Block[] = [...parts.omissions, ...(reviewing ? [] : briefMethod(report))];
  if (report.runs.missed) footnotes.push({ kind: 'paragraph', text: report.runs.missed });
  if (hidden.length > 0)
    footnotes.push({ kind: 'paragraph', text: [{ code: '--verbose' }, ` adds: ${hidden.join('; ')}.`] });

  const tight = (blocks: Block[]): string => blocks.map((block) => blocksToText([block], options)).join('');
  const title = report.errors.length > 0 ? headline({ ...report, errors: [{ message: '' }] }) : headline(report);
  const verdict = toned(lineToText({ strong: title }, options), verdictTones[report.verdict], options);
  const summary = `${withoutCommands(verdict)}\n${tight([{ kind: 'paragraph', text: tallyText(report, options.seconds) }, ...parts.replay])}`;
  return [blocksToText(body, options), tight(footnotes), summary].filter(Boolean).join('\n');
}
