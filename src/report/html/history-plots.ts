import type { BandResult } from '../../bands/result.ts';
import { estimateText, limitText, scaleOf, targetText } from '../estimates.ts';
import { clipped } from '../printable.ts';
import { axisFor, box, figure, gridLines, label, line, marker, picture, polyline } from './svg.ts';

/** One past run or tuning round. */
export interface HistoryPoint {
  /** An ISO 8601 time. */
  at: string;
  label: string;
  bands: { id: string; estimate: number; interval?: [number, number]; status: string }[];
}

const [plotWidth, plotLeft, plotRight, plotFloor] = [340, 50, 332, 120];
// More would not fit the width.
const mostPoints = 120;

function historyPlot(band: BandResult, history: readonly HistoryPoint[]): string {
  const points = history.flatMap(({ bands, ...when }, index) => {
    const found = bands.find(({ id }) => id === band.id);
    return found && Number.isFinite(found.estimate) ? { ...when, ...found, index } : [];
  });
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return '';
  const x = axisFor([first.index, last.index], plotLeft, plotRight);
  const y = axisFor(
    [band.min, band.max, ...points.flatMap(({ estimate, interval = [] }) => [estimate, ...interval])],
    plotFloor,
    4,
  );
  const name = (point: typeof first): string => `${clipped(point.label, 12)}, ${point.at.slice(0, 10)}`;
  const marks = points.flatMap((point) => {
    const { index, estimate, interval, status } = point;
    const tone = status === 'holds' ? 'good' : status === 'broken' ? 'bad' : 'warn';
    return [
      interval ? line('interval base', x.at(index), y.at(interval[0]), x.at(index), y.at(interval[1])) : '',
      marker(
        tone,
        x.at(index),
        y.at(estimate),
        `${point.label}, ${point.at}: ${estimateText(point, scaleOf(band))}, ${status}`,
      ),
    ];
  });
  const words = `From ${estimateText(first, scaleOf(band))} at ${first.label} to ${estimateText(last, scaleOf(band))} at ${last.label}`;
  const targeted = band.min !== undefined || band.max !== undefined;
  return figure(
    `${band.title}, target ${targetText(band)}`,
    picture(plotWidth, plotFloor + 18, words, [
      targeted ? box('target', plotLeft, y.at(band.max ?? Infinity), plotRight, y.at(band.min ?? -Infinity)) : '',
      ...gridLines(y, plotLeft, plotRight, (tick) => limitText(tick, band.share)),
      polyline(
        'trace base',
        points.map(({ index, estimate }) => [x.at(index), y.at(estimate)] as const),
      ),
      ...marks,
      label(name(first), plotLeft, plotFloor + 14, 'start'),
      last === first ? '' : label(name(last), plotRight, plotFloor + 14, 'end'),
    ]),
  );
}

/** Each band over time against its present target, oldest first, so that slow drift shows. */
export function historyPlots(bands: readonly BandResult[], history: readonly HistoryPoint[]): string {
  const recent = history.toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at)).slice(-mostPoints);
  const plots = bands.map((band) => historyPlot(band, recent)).join('');
  return plots && `<div class="figures">${plots}</div>`;
}
