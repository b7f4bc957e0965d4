import { amountOf } from '../../config/sections/common.ts';
import type { ParamConfig } from '../../config/sections/search.ts';
import { Fault } from '../../shared/fault.ts';
import { denoised } from '../../shared/figures.ts';
import type { ParamValue } from './result.ts';

const usualSteps = 20;
const numeral = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$|^[-+]?(\d+\.?\d*|\.\d+)%$/i;

const numberOf = (text: string): number => (text.endsWith('%') ? amountOf(text) : Number(text));

function valueOf(text: string): ParamValue {
  if (/^(".*"|'.*')$/.test(text)) return text.slice(1, -1);
  if (text === 'true' || text === 'false') return text === 'true';
  return numeral.test(text) ? numberOf(text) : text;
}

/** Reads `NAME`, `NAME=0..1`, `NAME=0..1:0.05` or `NAME=a,b,c`. */
export function parseParam(flag: string): [name: string, stated: ParamConfig] {
  const [, name = '', values] = /^([^=]*)(?:=(.*))?$/s.exec(flag)?.map((part) => part?.trim()) ?? [];
  const fault = new Fault({
    message: `--param ${flag} cannot be read.`,
    fix: 'Write NAME=0..1 or NAME=0..1:0.05 for a range, NAME=a,b,c for choices, or NAME alone.',
  });
  if (name === '' || values === '') throw fault;
  if (values === undefined) return [name, {}];
  if (!/^[-+\d.%e\s]*\.\./i.test(values) || values.includes('/')) {
    const items = values.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((item) => item.trim());
    if (items.includes('')) throw fault;
    return [name, [...new Set(items.map(valueOf))]];
  }
  const [, ...parts] = /^([^:]+?)\s*\.\.\s*([^.:][^:]*?)(?:\s*:\s*(.+))?$/.exec(values) ?? [];
  if (parts.length === 0 || parts.some((part) => part !== undefined && !numeral.test(part))) throw fault;
  const [min, max, step] = parts.map((part) => (part === undefined ? undefined : numberOf(part)));
  return [name, { min, max, step }];
}

/** A range for a param, from the values that the config's scenarios give it. */
export function guessRange(seen: readonly number[]): { min: number; max: number } {
  const [low, high] = [Math.min(...seen), Math.max(...seen)];
  if (low >= 0 && high <= 1 && low < 1) return { min: 0, max: 1 };
  if (low < high) return { min: low, max: high };
  // Zero is seldom a count that a game can play with.
  if (Number.isInteger(low) && low > 0) return { min: 1, max: Math.max(3, 2 * low) };
  return { min: Math.min(0, 2 * low), max: Math.max(0, 2 * low) };
}

/** A round step of about a twentieth of the range. A param that is only ever whole stays whole, except from 0 to 1. */
export function guessStep(min: number, max: number, seen: readonly number[]): number {
  const rough = (max - min) / usualSteps;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = denoised(unit * ([5, 2].find((size) => denoised(size * unit) <= denoised(rough)) ?? 1));
  const isWhole = [min, max, ...seen].every(Number.isInteger) && !(min === 0 && max === 1);
  return isWhole ? Math.max(1, step) : step;
}

export function gridOf(min: number, max: number, step: number): number[] {
  const count = Math.floor(denoised((max - min) / step)) + 1;
  // Rounded to the step's own precision, or −0.3 + 3 × 0.1 would not be zero.
  const decimals = Math.min(100, Math.max(0, 9 - Math.floor(Math.log10(step))));
  const at = (index: number): number => Number((min + index * step).toFixed(decimals)) + 0;
  return [...Array.from({ length: count }, (_, index) => at(index)), max];
}
