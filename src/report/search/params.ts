import { counted, denoised } from '../../shared/figures.ts';
import type { SearchedParam, SearchResult } from '../../tune/search/result.ts';
import { type Block, type Inline, joined, type Line } from '../blocks.ts';
import { shiftText } from '../estimates.ts';

const shownChoices = 5;

const valueText = (value: unknown): string =>
  value === undefined ? 'not set' : typeof value === 'string' ? value : JSON.stringify(value);

function searchedText({ range, choices = [], guessed }: SearchedParam): string {
  const some = choices.length > shownChoices ? counted(choices.length, 'choice') : choices.join(', ');
  return `${range ? `${range.min} to ${range.max} by ${range.step}` : some}${guessed ? ' (guessed)' : ''}`;
}

export function paramsTable({ params, outcome, share }: SearchResult): Block {
  const columns: [title: string, cell: (param: SearchedParam) => string, isShown: boolean][] = [
    ['Param', ({ name }) => name, true],
    ['Start', ({ start }) => valueText(start), true],
    ['Best', ({ best }) => valueText(best), outcome === 'better'],
    ['Worth', ({ effect }) => (effect ? shiftText(effect, { share }) : ''), params.some(({ effect }) => effect)],
    ['Searched', searchedText, true],
  ];
  const shown = columns.filter(([, , isShown]) => isShown);
  const rows = params.map((param) => ({ cells: shown.map(([, cell]) => cell(param)) }));
  return { kind: 'table', columns: shown.map(([title]) => ({ title })), rows };
}

export function remarks({ params, held, approximate, method, findings }: SearchResult): Line[] {
  const names = (some: string[]): Inline[] =>
    joined(
      some.map((code) => ({ code })),
      ', ',
    );
  const atEdge = params.flatMap(({ name, edge, range }): Line[] => {
    if (!edge || !range) return [];
    const ends = [{ code: name }, ` ends at the ${edge === 'max' ? 'top' : 'bottom'} of its range, ${range[edge]}.`];
    // Most params mean nothing below zero, a level nothing below one, and a share nothing above one.
    const isFloor = range.min === 0 || (range.min === 1 && Number.isInteger(range.step));
    if (edge === 'min' ? isFloor : range.min === 0 && range.max === 1) return [ends];
    const width = range.max - range.min;
    const wider = edge === 'max' ? [range.min, range.max + width] : [range.min > 0 ? 0 : range.min - width, range.max];
    const flag = `--param ${name}=${wider.map(denoised).join('..')}`;
    return [[...ends, ' If a player can go further, try ', { code: flag }, '.']];
  });
  // A guess may have taken a level or a tier for part of the player.
  const setting = params.find(
    ({ guessed, range, start, best }) =>
      guessed && Number.isInteger(range?.step) && start !== undefined && start !== best,
  );
  const idle = params.filter((param) => param.idle).map(({ name }) => name);
  return [
    ...(params.some(({ effect }) => effect) ? ['Worth is what a change adds once the others are made.'] : []),
    ...atEdge,
    ...(setting
      ? [
          [
            'If ',
            { code: setting.name },
            " is not the player's choice, hold it with ",
            { code: `--param ${setting.name}=${valueText(setting.start)}` },
            '.',
          ],
        ]
      : []),
    ...(idle.length > 0
      ? [[...names(idle), ' changed no run that was compared. Check that the harness reads it.']]
      : []),
    ...(held.length > 0 ? [['Not searched: ', ...names(held), '.']] : []),
    ...(method.settled
      ? []
      : [
          [
            'The budget ran out before the climb settled, so better params may exist. Raise ',
            { code: '--max-runs' },
            '.',
          ],
        ]),
    ...(approximate ? ['So few runs can miss a rare, large result, so the intervals are approximate.'] : []),
    ...findings.map(({ message }) => message),
  ];
}
