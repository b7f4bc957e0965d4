import { counted, countText } from '../../shared/figures.ts';
import type { Round, TuneResult } from '../../tune/result.ts';
import type { Block, Tone } from '../blocks.ts';
import { estimateText } from '../estimates.ts';

const mostNamed = 3;

const outcomes: Record<Round['outcome'], { status: string; tone?: Tone }> = {
  green: { status: 'Green', tone: 'good' },
  red: { status: 'Red', tone: 'bad' },
  kept: { status: 'Kept' },
  undone: { status: 'Undone', tone: 'warn' },
};

function some(items: string[]): string {
  return items.slice(0, mostNamed).join('; ') + (items.length > mostNamed ? `; ${items.length - mostNamed} more` : '');
}

function stepText({ kind, moves, seed }: Round): string {
  if (kind !== 'move') return `${kind === 'survey' ? 'Survey' : 'Confirmation'} on seed ${seed}`;
  return some(moves.map(({ address, before, after }) => `${address.replace(/^[^["]*:/, '')} ${before} → ${after}`));
}

function figuresText({ kind, bands }: Round): string {
  if (bands.length === 0) return 'could not be played';
  const out = bands.filter(({ status }) => status !== 'holds');
  if (out.length === 0 && (kind !== 'move' || bands.length > mostNamed))
    return `${counted(bands.length, 'band')} inside`;
  return some((out.length > 0 ? out : bands).map((band) => `${band.title} ${estimateText(band, band)}`));
}

/** Every round with its moves and results. They stand open while they are all that there is to show. */
export function roundBlocks({ rounds, status }: TuneResult): Block[] {
  if (rounds.length === 0) return [];
  const table: Block = {
    kind: 'table',
    columns: [
      { title: 'Round', align: 'right' },
      { title: 'Result' },
      { title: 'Step' },
      { title: 'Bands' },
      { title: 'Runs', align: 'right' },
    ],
    rows: rounds.map((round) => ({
      cells: [String(round.round), outcomes[round.outcome], stepText(round), figuresText(round), countText(round.runs)],
    })),
  };
  return status === 'running' ? [table] : [{ kind: 'fold', summary: counted(rounds.length, 'round'), blocks: [table] }];
}
