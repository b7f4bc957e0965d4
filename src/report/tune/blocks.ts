import type { BandResult } from '../../bands/result.ts';
import { counted, countText, step } from '../../shared/figures.ts';
import { someOf } from '../../shared/lists.ts';
import type { Effect, TuneEdit, TuneResult } from '../../tune/result.ts';
import { type Block, type Entry, prioritised, rightAligned } from '../blocks.ts';
import { headText, shiftText, targetText } from '../estimates.ts';
import { statusWords } from '../sections/bands.ts';
import { problemBlocks } from '../sections/problems.ts';
import { tuneHeadline } from './headline.ts';
import { resisterBlocks } from './redesign-blocks.ts';
import { roundBlocks } from './round-blocks.ts';

const mostEffects = 6;

function effectsText(effects: readonly Effect[]): string {
  const shown = effects
    .slice(0, mostEffects)
    .map(({ title, share, change }) => `${title} ${shiftText(change, { share })}`);
  return [...shown, ...(effects.length > mostEffects ? [`${effects.length - mostEffects} more`] : [])].join('; ');
}

function editEntry(edit: TuneEdit): Entry {
  const { entity, field, before, after, effects, sideEffects, source } = edit;
  const size = typeof before === 'number' && typeof after === 'number' ? step(before, after) : undefined;
  const name = [entity, field].filter(Boolean).join(' ');
  return {
    text: [{ strong: `${name} ${before} → ${after}` }, size ? ` (${size}), ` : ', ', { place: edit }],
    details: [
      ...(source === 'knob' ? [] : [source === 'set' ? 'Given with --set.' : 'From the redesign that was picked.']),
      ...(effects.length > 0 ? [`Alone: ${effectsText(effects)}.`] : []),
      ...(sideEffects ? [`Side effects: ${effectsText(sideEffects) || 'none stands out from the noise'}.`] : []),
    ],
  };
}

function bandTable(bands: readonly BandResult[], after: readonly BandResult[]): Block {
  const isJudged = after.length > 0;
  return {
    kind: 'table',
    columns: [
      { title: 'Result' },
      { title: 'Band' },
      ...(isJudged ? ['Before', 'After', 'Target'] : ['Now', 'Target']).map(rightAligned),
    ],
    rows: bands.map((before) => {
      const now = after.find(({ id }) => id === before.id) ?? before;
      const figures = (isJudged ? [before, now] : [before]).map(headText);
      const word = statusWords[now.status];
      return { cells: [word, before.title, ...figures, targetText(before)], tone: word.tone, band: before.id };
    }),
  };
}

function bandBlocks({ before, after, goals, status }: TuneResult, brief: boolean): Block[] {
  // A confirmation that the budget cut short, or that was red, is not what the bands came to.
  const last = status === 'budget-spent' ? [] : after;
  const isMain = ({ id }: BandResult): boolean =>
    goals.includes(id) || last.some((band) => band.id === id && band.status !== 'holds');
  const [main, others] = [before.filter(isMain), before.filter((band) => !isMain(band))];
  const summary = counted(others.length, main.length > 0 ? 'other band' : 'band');
  return [
    ...(main.length > 0 ? [bandTable(main, last)] : []),
    ...(others.length > 0 && !brief
      ? [{ kind: 'fold' as const, summary, blocks: [bandTable(others, last)], priority: 1 }]
      : []),
  ];
}

function patchBlocks({ edits, patch, notes, applied, method }: TuneResult, isLocal: boolean): Block[] {
  if (edits.length === 0) return [];
  const seeds = method.confirmations.join(', ');
  const confirmed = `Confirmed ${method.confirmations.length} times in a row on fresh seeds (${seeds}). `;
  const next = applied
    ? ['The edits are written to the working tree.']
    : [
        'Nothing is written yet: ',
        ...(isLocal ? ['run it again with ', { code: '--apply' }] : ['commit any suggested changes']),
        ', or give the patch to ',
        { code: 'git apply' },
        '.',
      ];
  return [
    { kind: 'paragraph', text: [confirmed, ...next] },
    ...prioritised(4, patch ? [{ kind: 'code', language: 'diff', text: patch }] : []),
    ...prioritised(
      3,
      notes
        ? [
            { kind: 'paragraph', text: { strong: 'Draft notes' } },
            { kind: 'code', language: 'markdown', text: notes },
          ]
        : [],
    ),
  ];
}

function methodText({ method: { knobs, kept, seed, budget }, runs }: TuneResult): string {
  const held = kept.length === 0 ? '' : ` Kept: ${someOf(kept, 5)}.`;
  const played = `${counted(runs.played, 'run')} played of a budget of ${countText(budget)}`;
  return `${counted(knobs, 'knob')}, seed ${seed}, ${played}, ${countText(runs.reused)} reused.${held}`;
}

/**
 * A tuning, for every format. `brief` leaves out the bands that were never out, for a medium with no folds.
 * `isLocal` says that the reader ran the command, and can run it again.
 */
export function tuneBlocks(result: TuneResult, { brief = false, isLocal = true } = {}): Block[] {
  const { edits, errors, remarks, findings } = result;
  const asides = [...remarks, ...findings.map(({ message, rule }) => `${message} (${rule})`)];
  return [
    { kind: 'heading', text: tuneHeadline(result) },
    ...(errors.length > 0 ? problemBlocks(errors) : []),
    ...(edits.length > 0 ? [{ kind: 'entries' as const, entries: edits.map(editEntry) }] : []),
    ...bandBlocks(result, brief),
    ...patchBlocks(result, isLocal),
    ...resisterBlocks(result),
    ...(asides.length > 0 ? [{ kind: 'list' as const, items: asides }] : []),
    ...prioritised(2, roundBlocks(result)),
    { kind: 'paragraph', text: methodText(result) },
  ];
}
