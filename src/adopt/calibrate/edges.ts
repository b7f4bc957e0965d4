import type { BandConfig } from '../../config/sections/bands.ts';
import { denoised } from '../../shared/figures.ts';

/** A figure with the room that a band should leave on each side of it. */
export interface Reach {
  centre: number;
  room: number;
}

/** Today's estimate is itself uncertain, and a healthy game must not sit on an edge. */
const errors = 3.5;

/** 10 points around an even rate, narrowing to 4 at either end. */
export function rateReach(rate: number, runs: number): Reach {
  const spreadOf = (share: number): number => Math.sqrt(share * (1 - share));
  // A few runs that were all won do not show that every run is, so some of each outcome are added (Agresti and Coull).
  const error = spreadOf((rate * runs + errors ** 2 / 2) / (runs + errors ** 2)) / Math.sqrt(runs);
  return { centre: rate, room: Math.max(0.04, 0.2 * spreadOf(rate), errors * error) };
}

/** A tenth of the mean, or more where one run says little about it. */
export function meanReach(mean: number, deviation: number, runs: number): Reach {
  return { centre: mean, room: Math.max(0.1 * Math.abs(mean), deviation * Math.max(0.2, errors / Math.sqrt(runs))) };
}

function envelope(reaches: readonly Reach[]): [low: number, high: number] {
  return [
    Math.min(...reaches.map(({ centre, room }) => centre - room)),
    Math.max(...reaches.map(({ centre, room }) => centre + room)),
  ];
}

/** In whole points. An edge that no rate could pass is left out. */
export function rateEdges(reaches: readonly Reach[]): BandConfig | undefined {
  const [min = 0, max = 100] = envelope(reaches).map((edge) => Math.round(edge * 100));
  if (min < 2 && max > 98) return undefined;
  return { ...(min >= 2 && { min: `${min}%` }), ...(max <= 98 && { max: `${max}%` }) };
}

/** Rounded outwards to figures that a designer would write. `floor` is a value that the metric never goes below. */
export function meanEdges(reaches: readonly Reach[], floor = -Infinity): BandConfig | undefined {
  const [low, high] = envelope(reaches);
  const room = Math.max(...reaches.map((reach) => reach.room));
  if (!(room > 0)) return undefined;
  const step = 10 ** Math.floor(Math.log10(room / 2));
  const [min = 0, max = 0] = [Math.floor(low / step), Math.ceil(high / step)].map((n) => denoised(n * step));
  return { ...(min > floor && { min }), max };
}
