import { counted } from '../shared/figures.ts';
import type { Finding } from '../shared/finding.ts';
import { listed } from '../shared/lists.ts';
import { arenaBlocks } from './arena-blocks.ts';
import { type Block, type Entry, paragraph, prioritised } from './blocks.ts';
import type { Report } from './report.ts';
import { reviewBlocks } from './review/blocks.ts';
import { nextStep, resultRows, resultTable } from './sections/bands.ts';
import { reachLines, sharedCauseBlocks } from './sections/causes.ts';
import { changeEntries } from './sections/changes.ts';
import { findingEntry, sortedFindings } from './sections/findings.ts';
import { fullMethod, omissions } from './sections/method.ts';
import { problemBlocks } from './sections/problems.ts';
import { changesText, holdingText } from './tally.ts';

export interface OutlineOptions {
  /** How many changes stand in the open. The rest are folded. */
  changes: number;
  /** Lists each change of a sweep. */
  expandSweeps?: boolean;
}

/** The parts of a report, worded once. Each format puts them in order and decides which folds to open. */
export type Outline = Record<
  | 'whatIf'
  | 'errors'
  | 'failing'
  | 'findings'
  | 'known'
  | 'changes'
  | 'holding'
  | 'standing'
  | 'arena'
  | 'review'
  | 'omissions'
  | 'method'
  | 'replay',
  Block[]
>;

// Past this many, further broken bands keep their rows and lose their explanations to a fold.
const explainedRows = 8;

export const headed = (text: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [{ kind: 'heading', text }, ...blocks] : [];
const folded = (summary: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [{ kind: 'fold', summary, blocks }] : [];
const entriesOf = (entries: Entry[]): Block[] => (entries.length > 0 ? [{ kind: 'entries', entries }] : []);
const findingList = (findings: Finding[]): Block[] => entriesOf(findings.map(findingEntry));

function failing(report: Report): Block[] {
  const rows = resultRows(report, 'broken', 'undecided');
  const brief = rows.map((row, index) => (index < explainedRows ? row : { ...row, details: [] }));
  const rest = rows.slice(explainedRows).map(({ title = '', details = [] }) => ({ text: { strong: title }, details }));
  return [
    ...prioritised(90, [...sharedCauseBlocks(report), ...resultTable(brief), ...nextStep(report)]),
    ...prioritised(55, folded(`Details of ${counted(rest.length, 'more band')}`, entriesOf(rest))),
  ];
}

function holding(report: Report): Block[] {
  const pastEdge = report.bands.some(
    ({ status, interval: [low, high] = [NaN, NaN], min = -Infinity, max = Infinity }) =>
      status === 'holds' && (low < min || high > max),
  );
  const text =
    'A band holds once a miss of its tolerance is ruled out, so its interval may reach that far past the target.';
  return [...resultTable(resultRows(report, 'holds')), ...(pastEdge ? [{ kind: 'paragraph', text } as const] : [])];
}

function changes(report: Report, options: OutlineOptions): Block[] {
  const reach = new Map(report.reach.map((entry) => [entry.address, reachLines(entry, report)]));
  const entries = changeEntries(report, ({ address }) => reach.get(address) ?? [], options.expandSweeps ?? false);
  const rest = entries.slice(options.changes);
  return [
    ...prioritised(60, headed(changesText(report), entriesOf(entries.slice(0, options.changes)))),
    ...prioritised(20, folded(counted(rest.length, 'more change'), entriesOf(rest))),
  ];
}

function findings(leading: Finding[], more: Finding[]): Block[] {
  const rules = listed([...new Set(more.map((finding) => finding.rule))], 3);
  return [
    ...prioritised(80, headed('Findings', findingList(leading))),
    ...prioritised(15, folded(`${counted(more.length, 'more finding')} (${rules})`, findingList(more))),
  ];
}

export function outlineOf(report: Report, options: OutlineOptions): Outline {
  const { whatIf, replay } = report.method;
  const { leading, more, standing } = sortedFindings(report);
  const departures = `${whatIf.map((text) => text.replace(/\.$/, '')).join('; ')}. This is not the configured check.`;
  return {
    whatIf: whatIf.length > 0 ? [{ kind: 'paragraph', text: [{ strong: 'What-if:' }, ' ', departures] }] : [],
    errors: prioritised(95, problemBlocks(report.errors)),
    failing: failing(report),
    findings: findings(leading, more),
    known: prioritised(70, [
      ...headed('Already broken on the base', resultTable(resultRows(report, 'inherited'))),
      ...headed('Accepted deviations', resultTable(resultRows(report, 'accepted'))),
    ]),
    changes: changes(report, options),
    holding: prioritised(40, folded(holdingText(report) ?? '', holding(report))),
    standing: prioritised(
      10,
      folded(`${counted(standing.length, 'finding')} that the base has too`, findingList(standing)),
    ),
    arena: prioritised(30, folded('Arena', report.arena ? arenaBlocks(report.arena) : [])),
    review: prioritised(35, folded('Design review', report.review ? reviewBlocks(report.review) : [])),
    omissions: prioritised(75, omissions(report).map(paragraph)),
    method: prioritised(50, folded('Method', fullMethod(report))),
    replay: replay ? [{ kind: 'paragraph', priority: 85, text: ['Replay: ', { code: replay }] }] : [],
  };
}
