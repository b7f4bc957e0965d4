import type { ArenaResult, EntryDiagnosis } from '../arena/result.ts';
import { counted, countText, percent, rounded, signed } from '../shared/figures.ts';
import { type Block, rightAligned } from './blocks.ts';

/** A wider matrix is unreadable as text. The JSON report has all of it. */
const widestMatrix = 30;
const longestList = 15;
const noFigure = '–';

const points = (change: number): string => signed(change, (size) => rounded(size * 100, 0));

/** The arena's diagnosis, from its summary down to the matrix, which is the first to be cut. */
export function arenaBlocks(arena: ArenaResult): Block[] {
  return [
    { kind: 'list', items: overview(arena) },
    ...shifts(arena),
    ...hardCounters(arena),
    { ...entryTable(arena.entries), priority: -1 },
    ...matrices(arena).map((block) => ({ ...block, priority: -2 })),
  ];
}

function overview(arena: ArenaResult): string[] {
  const { firstSeat, meanTurns, firstTurnKills, base } = arena;
  const onBase = (value: number | undefined, write: (value: number) => string): string =>
    value === undefined ? '' : ` (base: ${write(value)})`;
  const tenths = (value: number): string => rounded(value, 1);
  const lines = [
    `${counted(arena.duels, 'duel')} among ${counted(arena.roster.length, 'entry', 'entries')}, ` +
      `with ${counted(arena.draws, 'draw')}.`,
  ];
  if (firstSeat?.interval) {
    const [low, high] = firstSeat.interval;
    lines.push(
      `The first seat wins ${percent(firstSeat.estimate)}, 95% interval ${tenths(low * 100)}–${percent(high)}` +
        `${onBase(base?.firstSeat?.estimate, percent)}.`,
    );
  }
  if (meanTurns !== undefined && firstTurnKills !== undefined) {
    lines.push(
      `A duel lasts ${tenths(meanTurns)} turns on average${onBase(base?.meanTurns, tenths)}, with ` +
        `${counted(firstTurnKills, 'first-turn kill')}` +
        `${onBase(base?.firstTurnKills, (kills) => `${kills} in ${counted(base!.duels, 'duel')}`)}.`,
    );
  }
  if (arena.shifts?.length === 0)
    lines.push('No single pairing has moved from the base by more than its own duels could by chance.');
  if (arena.unconfirmedCounters) {
    lines.push(`Too few duels to confirm ${counted(arena.unconfirmedCounters, 'possible hard counter')}.`);
  }
  return [...lines, ...arena.notSupplied.map((what) => `Not supplied: ${what}.`)];
}

function captionedTable(caption: string, columns: string[], rows: string[][]): Block[] {
  if (!rows.length) return [];
  const count = rows.length > longestList ? ` (the first ${longestList} of ${rows.length})` : '';
  return [
    { kind: 'paragraph', text: { strong: caption + count } },
    {
      kind: 'table',
      columns: columns.map((title, i) => (i < 2 ? { title } : rightAligned(title))),
      rows: rows.slice(0, longestList).map((cells) => ({ cells })),
    },
  ];
}

function shifts(arena: ArenaResult): Block[] {
  const rows = (arena.shifts ?? []).map(({ a, b, before, after, duels }) => {
    return [a, b, percent(before, 0), percent(after, 0), points(after - before), countText(duels)];
  });
  return captionedTable('Pairings that moved', ['Entry', 'Against', 'Base', 'Now', 'Points', 'Duels'], rows);
}

function hardCounters(arena: ArenaResult): Block[] {
  const rows = arena.hardCounters.map(({ loser, winner, rate, duels }) => {
    return [loser, winner, percent(rate), countText(duels)];
  });
  return captionedTable('Hard counters', ['Entry', 'Against', 'Wins', 'Duels'], rows);
}

function entryTable(entries: EntryDiagnosis[]): Block {
  const unused = ({ abilities }: EntryDiagnosis): string[] =>
    abilities?.shares.filter(({ share }) => share === 0).map(({ name }) => name) ?? [];
  const figure = (value: number | null | undefined, write: (value: number) => string): string | undefined =>
    value === undefined || value === null ? undefined : write(value);
  const all: { title: string; align?: 'right'; cell: (entry: EntryDiagnosis) => string | undefined }[] = [
    { title: 'Entry', cell: (entry) => entry.name },
    { ...rightAligned('Wins'), cell: (entry) => figure(entry.winRate, (rate) => percent(rate, 0)) },
    { ...rightAligned('Duels'), cell: (entry) => countText(entry.duels) },
    { ...rightAligned('Equilibrium picks'), cell: (entry) => figure(entry.pickRate, (rate) => percent(rate, 0)) },
    { ...rightAligned('Diversity'), cell: (entry) => figure(entry.diversity, (value) => value.toFixed(2)) },
    { title: 'Top finisher', cell: ({ finisher }) => finisher && `${finisher.name} ${percent(finisher.estimate, 0)}` },
    { title: 'Never chosen', cell: (entry) => unused(entry).join(', ') || undefined },
  ];
  const shown = all.filter(({ cell }) => entries.some((entry) => cell(entry) !== undefined));
  return {
    kind: 'table',
    columns: shown.map(({ title, align }) => ({ title, align })),
    rows: entries.map((entry) => ({ cells: shown.map(({ cell }) => cell(entry) ?? noFigure) })),
  };
}

function matrices({ roster, matrix, baseMatrix }: ArenaResult): Block[] {
  if (roster.length > widestMatrix) {
    return [
      { kind: 'paragraph', text: ['The whole matrix is in the JSON report, as ', { code: 'arena.matrix' }, '.'] },
    ];
  }
  const grid = (summary: string, cell: (rate: number, i: number, j: number) => string): Block => ({
    kind: 'fold',
    summary,
    blocks: [
      {
        kind: 'table',
        columns: [{ title: 'Entry' }, ...roster.map((_, j) => rightAligned(String(j + 1)))],
        rows: matrix.map((row, i) => ({
          cells: [`${i + 1} ${roster[i]}`, ...row.map((rate, j) => (rate === null ? noFigure : cell(rate, i, j)))],
        })),
      },
    ],
  });
  const rates = grid('Matrix: how often the row beats the column, in percent', (rate) => rounded(rate * 100, 0));
  if (!baseMatrix || JSON.stringify(baseMatrix) === JSON.stringify(matrix)) return [rates];
  const change = grid('Matrix: change from the base, in points, chance included', (rate, i, j) => {
    const before = baseMatrix[i]?.[j] ?? null;
    if (before === null) return noFigure;
    return Math.abs(rate - before) < 0.005 ? '0' : points(rate - before);
  });
  return [rates, change];
}
