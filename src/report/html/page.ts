import { createHash } from 'node:crypto';
import { arenaBlocks } from '../arena-blocks.ts';
import type { Block } from '../blocks.ts';
import { headline, verdictTones } from '../headline.ts';
import { outlineOf } from '../outline.ts';
import { escapeMarkup } from '../printable.ts';
import type { Report } from '../report.ts';
import { comparisonText } from '../sections/method.ts';
import { tallyText } from '../tally.ts';
import { bandLegend, bandPlot } from './band-plot.ts';
import { blocksToHtml, foldToHtml, lineToHtml, type Plots } from './blocks.ts';
import { heatmaps } from './heatmap.ts';
import { historyPlots, type HistoryPoint } from './history-plots.ts';
import { reviewPlots } from './review-plots.ts';
import { style } from './style.ts';

export interface HtmlExtras {
  /** Plotted for each of the report's bands. */
  history?: HistoryPoint[];
  /** In place of the verdict. */
  title?: string;
  /** Shown first, such as the rounds of a tuning session. */
  blocks?: Block[];
  /** The relative URL of a server-sent event stream. The page reloads on each of its messages. */
  live?: string;
}

const openChanges = 20;

const liveScript = 'new EventSource(document.body.dataset.live).onmessage = () => location.reload();';

/** The page loads nothing and runs no script but its own, whatever a table holds. */
function contentPolicy(live: boolean): string {
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const scripts = live ? `; script-src ${hash(liveScript)}; connect-src 'self'` : '';
  return `default-src 'none'; style-src ${hash(style)}${scripts}`;
}

const unfolded = (blocks: Block[]): Block[] =>
  blocks.flatMap((block) => (block.kind === 'fold' ? block.blocks : block));

function sections(report: Report, { history = [], blocks = [] }: HtmlExtras): string[] {
  const { arena, review, method } = report;
  const parts = outlineOf(report, { changes: openChanges });
  const bands = new Map(report.bands.map((band) => [band.id, band]));
  const plots: Plots = {
    title: 'Against the target',
    of(row) {
      const band = bands.get(row.band ?? '');
      return band ? bandPlot(band) : '';
    },
  };
  const html = (some: Block[]): string => blocksToHtml(some, 2, plots);
  const opened = (summary: string, content: string): string => content && foldToHtml(summary, content, true);
  const [holding] = parts.holding;
  // The heatmaps take the place of the arena's folded matrices.
  const arenaFigures = arena ? arenaBlocks(arena).filter(({ kind }) => kind !== 'fold') : [];
  return [
    html([
      ...blocks,
      ...parts.whatIf,
      ...parts.errors,
      ...parts.failing,
      ...parts.findings,
      ...parts.known,
      ...parts.changes,
    ]),
    holding?.kind === 'fold' ? opened(holding.summary, html(holding.blocks)) : '',
    bands.size > 0 ? `<p class="note">${method.base ? bandLegend : 'The shaded range is the target.'}</p>` : '',
    opened('History', historyPlots(report.bands, history)),
    opened('Arena', arena ? heatmaps(arena) + html(arenaFigures) : ''),
    opened('Design review', review ? reviewPlots(review) + html(unfolded(parts.review)) : ''),
    html([...parts.standing, ...parts.omissions, ...parts.replay, ...parts.method]),
  ];
}

/** The report as one page that needs no other file. */
export function renderHtml(report: Report, extras: HtmlExtras = {}): string {
  const title = lineToHtml(extras.title ?? headline(report));
  const subtitles = [comparisonText(report.method), tallyText(report)].map((text) =>
    text ? `<p>${lineToHtml(text)}</p>` : '',
  );
  const { live } = extras;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${contentPolicy(live !== undefined)}">
<title>${title}</title>
<style>${style}</style>
</head>
<body${live === undefined ? '' : ` data-live="${escapeMarkup(live)}"`}>
<main>
<header class="${verdictTones[report.verdict]}"><h1>${title}</h1>${subtitles.join('')}</header>
${sections(report, extras).filter(Boolean).join('\n')}
</main>
${live === undefined ? '' : `<script>${liveScript}</script>\n`}</body>
</html>
`;
}
