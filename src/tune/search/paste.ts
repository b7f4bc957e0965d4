import { stringify } from 'yaml';
import type { Figure } from '../../bands/result.ts';
import type { Fixture } from '../../harness/game.ts';
import { denoised } from '../../shared/figures.ts';

/** A band in round numbers around a figure, wide enough for a check to settle it quickly. */
export function bandAround({ estimate, interval = [estimate, estimate] }: Figure, isShare: boolean): object {
  const least = isShare ? 0.05 : 0.05 * Math.abs(estimate);
  const margin = Math.max(least, interval[1] - interval[0]) || 1;
  const unit = isShare ? 0.01 : 10 ** Math.floor(Math.log10(margin));
  const min = denoised(Math.floor(denoised((estimate - margin) / unit)) * unit);
  const max = denoised(Math.ceil(denoised((estimate + margin) / unit)) * unit);
  if (!isShare) return { min, max };
  const percentage = (share: number): string => `${Math.round(share * 100)}%`;
  return min <= 0 && max >= 1
    ? { min: '1%' }
    : { ...(min > 0 && { min: percentage(min) }), ...(max < 1 && { max: percentage(max) }) };
}

/** An entry for `playtests` or `arena.matchups`, indented to go there, in the config's own language. */
export function entryText({ scenario, duel, params, uses }: Fixture, bands: object, configFile: string): string {
  const entry = { ...duel, params, ...(uses && { uses }), bands };
  const lines = configFile.endsWith('.json')
    ? `${JSON.stringify(scenario)}: ${JSON.stringify(entry, null, 2)}`.split('\n')
    : [`${flow(scenario)}:`, ...Object.entries(entry).flatMap(([key, value]) => member(key, value))];
  const indent = ' '.repeat((duel ? 4 : 2) + (configFile.endsWith('.json') ? 2 : 0));
  return lines.map((line) => indent + line).join('\n');
}

const flow = (value: unknown): string =>
  stringify(value, { collectionStyle: 'flow', lineWidth: 0, blockQuote: false, aliasDuplicateObjects: false }).trim();

function member(key: string, value: unknown): string[] {
  if (!Array.isArray(value) || value.length === 0) return [`  ${key}: ${flow(value)}`];
  return [`  ${key}:`, ...value.map((item) => `    - ${flow(item)}`)];
}
