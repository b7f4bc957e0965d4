import type { ArenaResult } from '../../arena/result.ts';
import { counted, rounded, signed } from '../../shared/figures.ts';
import { clipped } from '../printable.ts';
import { lineToHtml, scrolling } from './blocks.ts';

/** Past this many entries the cells are too small for figures, and only their tooltips have them. */
const widestWithFigures = 40;
const shades = 4;

interface Cell {
  /** From −1 to 1. */
  strength: number;
  text: string;
  marked?: boolean;
}

function grid(
  { roster, samples }: ArenaResult,
  name: string,
  cellAt: (row: number, column: number) => Cell | undefined,
): string {
  const dense = roster.length > widestWithFigures;
  const names = roster.map((entry) => lineToHtml(clipped(entry, 24)));
  const cellToHtml = (row: number, column: number): string => {
    const cell = cellAt(row, column);
    if (!cell) return '<td></td>';
    const shade = Math.min(shades, Math.round(Math.abs(cell.strength) * shades));
    const style = `${cell.strength < 0 ? 'down' : 'up'}${shade}${cell.marked ? ' marked' : ''}`;
    const title = `${names[row]} against ${names[column]}: ${cell.text}, ${counted(samples[row]?.[column] ?? 0, 'duel')}`;
    return `<td class="${style}" title="${title}">${dense ? '' : cell.text}</td>`;
  };
  const head = names.map((entry) => `<th scope="col"><span>${entry}</span></th>`).join('');
  const rows = names.map(
    (entry, row) =>
      `<tr><th scope="row">${entry}</th>${names.map((_, column) => cellToHtml(row, column)).join('')}</tr>`,
  );
  const table = `<table class="heatmap${dense ? ' dense' : ''}"><thead><tr><td></td>${head}</tr></thead><tbody>${rows.join('\n')}</tbody></table>`;
  return scrolling(name, table);
}

/** The matchup matrix, and its change from the base. Radio buttons switch between them, with no script. */
export function heatmaps(arena: ArenaResult): string {
  const { roster, matrix, baseMatrix, shifts = [], hardCounters } = arena;
  const pairs = (names: [string, string][]): ((row: number, column: number) => boolean) => {
    const keys = new Set(names.flatMap(([a, b]) => [`${a}\n${b}`, `${b}\n${a}`]));
    return (row, column) => keys.has(`${roster[row]}\n${roster[column]}`);
  };
  const isCounter = pairs(hardCounters.map(({ winner, loser }) => [winner, loser]));
  const rates =
    '<p class="note">How often the row beats the column, in percent. Blue is above 50 and orange below; a framed cell is a hard counter.</p>' +
    grid(arena, 'Win rates', (row, column) => {
      const rate = matrix[row]?.[column] ?? undefined;
      if (rate === undefined) return undefined;
      return { strength: (rate - 0.5) * 2, text: rounded(rate * 100, 0), marked: isCounter(row, column) };
    });
  if (!baseMatrix) return rates;

  const isShift = pairs(shifts.map(({ a, b }) => [a, b]));
  const changes =
    '<p class="note">The row’s gain on the base, in points. A framed cell moved by more than chance explains.</p>' +
    grid(arena, 'Change from the base', (row, column) => {
      const [rate, before] = [matrix[row]?.[column] ?? undefined, baseMatrix[row]?.[column] ?? undefined];
      if (rate === undefined || before === undefined) return undefined;
      const points = Math.round((rate - before) * 100);
      return { strength: points / 30, text: points === 0 ? '0' : signed(points), marked: isShift(row, column) };
    });
  const choice = (id: string, text: string, checked = ''): string =>
    `<input type="radio" name="matrix" id="${id}"${checked}><label for="${id}">${text}</label>`;
  return (
    `<fieldset><legend>Matchup matrix</legend>${choice('show-rates', 'Win rate', ' checked')}${choice('show-change', 'Change from the base')}` +
    `<div id="matrix-rates">${rates}</div><div id="matrix-change">${changes}</div></fieldset>`
  );
}
