import type { Figure } from '../../bands/result.ts';
import { counted, countText, percent } from '../../shared/figures.ts';
import type { BandAtBest, Params, SearchResult } from '../../tune/search/result.ts';
import { type Block, type Inline, type Line, paragraph } from '../blocks.ts';
import { estimateText, limitText, shiftText } from '../estimates.ts';
import { statusWords } from '../sections/bands.ts';
import { problemBlocks } from '../sections/problems.ts';
import { paramsTable, remarks } from './params.ts';

const shownFailures = 3;

const paramsCode = (params: Params): Inline => ({ code: JSON.stringify(params) });

function figureText(figure: Figure | undefined, share: boolean, limits: Partial<BandAtBest>[] = []): string {
  return figure ? estimateText(figure, { share, limits }) : 'no run counted';
}

function heading({ scenario, goal, outcome, best, share, failures }: SearchResult): string {
  const way = goal.direction === 'maximise' ? 'highest' : 'lowest';
  const figure = figureText(best.figure, share);
  const failed =
    failures.length > 0 ? `; the game failed on ${counted(failures.length, 'mix', 'mixes')} of params` : '';
  return outcome === 'better'
    ? `${scenario}: the ${way} ${goal.metric} found is ${figure}${failed}`
    : `${scenario}: nothing beats the start, with ${goal.metric} at ${figure}${failed}`;
}

function comparison({ outcome, start, best, unconfirmed, change, share, freshSeeds }: SearchResult): Line {
  const seeds = counted(freshSeeds, 'fresh seed');
  const shift = change && shiftText(change, { share, limits: [{ min: 0 }] });
  if (outcome === 'better') {
    const counts =
      best.figure?.runs === freshSeeds
        ? ''
        : ` Only ${counted(best.figure?.runs ?? 0, 'run')} of the best counted for this metric.`;
    return `The start gives ${figureText(start.figure, share)}${shift ? `, so the change is ${shift}` : ''}. Both were measured on ${seeds}.${counts}`;
  }
  if (!unconfirmed) return `No other params were confirmed ahead of the scenario's own, measured on ${seeds}.`;
  const gave = `${figureText(unconfirmed.figure, share)}${shift ? `, a change of ${shift}` : ''}`;
  return [
    'The climb favoured ',
    paramsCode(unconfirmed.params),
    `, but on ${seeds} that gives ${gave}, which shows no gain. A larger budget can tell smaller gains from noise.`,
  ];
}

function bandBlocks({ bands, scenario }: SearchResult): Block[] {
  if (bands.length === 0) return [];
  const broken = bands.filter(({ status }) => status === 'broken').length;
  const rows = bands.map((band) => {
    const { metric, min, max, share, status, brokenAtStart } = band;
    const [low, high] = [min, max].map((edge) => edge !== undefined && limitText(edge, share));
    const target = low && high ? `${low} to ${high}` : low ? `at least ${low}` : `at most ${high}`;
    const figures = [band.start, band.best].map((figure) => figureText(figure, share, [band]));
    const details = status === 'broken' && brokenAtStart ? ['The start breaks it too.'] : [];
    return {
      cells: [statusWords[status], metric, ...figures, target],
      tone: statusWords[status].tone,
      title: metric,
      details,
    };
  });
  const open = bands.some(({ status }) => status === 'undecided') ? ' for certain' : '';
  return [
    paragraph(
      `The best params break ${broken ? counted(broken, 'band') : 'no band'} of ${scenario}${broken ? '' : open}:`,
    ),
    { kind: 'table', columns: ['Result', 'Band', 'Start', 'Best', 'Target'].map((title) => ({ title })), rows },
  ];
}

function failureBlocks({ failures }: SearchResult): Block[] {
  if (failures.length === 0) return [];
  const causes = new Map(failures.toReversed().map((failure) => [failure.message.replace(/\d+/g, ''), failure]));
  const shown = [...causes.values()].slice(0, shownFailures);
  return [
    paragraph('Params on which the game failed were left out. Fix the game, or narrow the ranges to what it allows.'),
    ...problemBlocks(
      shown.map((failure) => ({ ...failure, message: `With ${JSON.stringify(failure.params)}: ${failure.message}` })),
    ),
  ];
}

function pasteBlocks({ paste }: SearchResult): Block[] {
  if (!paste) return [];
  const lead: Line = paste.replaces
    ? [
        'The harness plays by the name ',
        { code: paste.name },
        ', so this player cannot have another. To keep it, merge this into that scenario:',
      ]
    : ['To have every check watch this player, add it under ', { code: paste.under }, ':'];
  return [paragraph(lead), { kind: 'code', text: paste.text, language: 'yaml' }];
}

export function searchBlocks(result: SearchResult): Block[] {
  const { method, runs } = result;
  const notes = remarks(result);
  const among = method.tried >= method.mixes ? 'all' : `${countText(method.tried)} of`;
  const mixes = method.mixes > 1e9 ? 'over a billion mixes' : counted(method.mixes, 'mix', 'mixes');
  const reused = runs.reused > 0 ? ` (${countText(runs.reused)} reused)` : '';
  return [
    { kind: 'heading', text: heading(result) },
    paragraph(comparison(result)),
    paramsTable(result),
    ...(notes.length > 0 ? [{ kind: 'list' as const, items: notes }] : []),
    ...bandBlocks(result),
    ...failureBlocks(result),
    ...pasteBlocks(result),
    paragraph(
      `Tried ${among} ${mixes} of params in ${counted(runs.played + runs.reused, 'run')}${reused}. Intervals cover at least ${percent(method.confidence)}.`,
    ),
    paragraph([{ strong: 'Replay:' }, ' ', { code: method.replay }]),
  ];
}
