import type { BandResult } from '../../bands/result.ts';
import { estimateText, headText, limitText, scaleOf, targetText } from '../estimates.ts';
import { statusWords } from '../sections/bands.ts';
import { axisFor, box, label, line, marker, picture } from './svg.ts';

const plotWidth = 250;
const [baseY, headY, plotFloor] = [8, 20, 28];

export const bandLegend =
  'The shaded range is the target. The hollow point is the base and the filled one is now, each with its interval.';

/** The range that a band may be in. With only `maxDrop` or `maxRise`, it is measured from the base. */
function targetOf({ min, max, maxDrop, maxRise, base }: BandResult): [number | undefined, number | undefined] {
  if (min !== undefined || max !== undefined || !base) return [min, max];
  const from = (shift: number | undefined, sign: number): number | undefined =>
    shift === undefined ? undefined : Number((base.estimate + sign * shift).toPrecision(3));
  return [from(maxDrop, -1), from(maxRise, 1)];
}

/** A band's interval against its target, with the base's above it. */
export function bandPlot(band: BandResult): string {
  const { estimate, interval, base, share, accept } = band;
  if (estimate === null) return '';
  const [min, max] = targetOf(band);
  const x = axisFor(
    [min, max, accept?.upTo, estimate, ...(interval ?? []), base?.estimate, ...(base?.interval ?? [])],
    4,
    plotWidth - 4,
  );
  const [left, right] = [x.at(min ?? -Infinity), x.at(max ?? Infinity)];
  const { tone } = statusWords[band.status];
  const whisker = (style: string, ends: [number, number] | undefined, y: number): string =>
    ends ? line(`interval ${style}`, x.at(ends[0]), y, x.at(ends[1]), y) : '';
  // Close edges get their labels on their outer sides.
  const crowded = right - left < 40;
  const edge = (limit: number | undefined, outward: 'start' | 'end'): string =>
    limit === undefined
      ? ''
      : line('edge', x.at(limit), 0, x.at(limit), plotFloor) +
        label(limitText(limit, share), x.at(limit), plotFloor + 11, crowded ? outward : 'middle');
  const before = base && `base ${estimateText(base, scaleOf(band))}`;
  return picture(
    plotWidth,
    plotFloor + 13,
    [`Now ${headText(band)}`, before, `target ${targetText(band)}`].filter(Boolean).join(', '),
    [
      box('target', left, 0, right, plotFloor),
      line('grid', 0, plotFloor, plotWidth, plotFloor),
      edge(min, 'end'),
      edge(max, 'start'),
      accept ? line('edge dashed', x.at(accept.upTo), 0, x.at(accept.upTo), plotFloor) : '',
      base && before ? whisker('base', base.interval, baseY) + marker('base', x.at(base.estimate), baseY, before) : '',
      whisker(tone, interval, headY),
      marker(tone, x.at(estimate), headY, `now ${headText(band)}`),
    ],
  );
}
