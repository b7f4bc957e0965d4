import { metricOf } from '../../bands/series.ts';
import type { Metric, Metrics } from '../../harness/game.ts';
import { percentileSample } from '../../stats/percentile.ts';
import { deviationOf, meanOf } from '../../stats/sample.ts';
import type { MetricProfile } from './result.ts';

const mostMetrics = 200;
const mostOutcomes = 8;

/** Each metric's kind and spread. A list's items are left out, and its length is kept. */
export function profileMetrics(results: readonly Metrics[], unsound: ReadonlySet<string>): MetricProfile[] {
  const all = new Set(results.flatMap((metrics) => Object.keys(metrics)));
  const isItem = (name: string): boolean =>
    [...name.matchAll(/\.\d+(?=\.|$)/g)].some(({ index }) => all.has(`${name.slice(0, index)}.length`));
  const parents = new Set([...all].map((name) => name.replace(/\.[^.]*$|^[^.]*$/, '')));
  const names = [...all].filter((name) => !isItem(name) && !parents.has(name));
  return names.slice(0, mostMetrics).map((name) => {
    const profile = profileOf(
      name,
      results.map((metrics) => metricOf(metrics, name)),
    );
    return unsound.has(name) ? { ...profile, remark: 'does not repeat' } : profile;
  });
}

function profileOf(name: string, column: (Metric | undefined)[]): MetricProfile {
  const values = column.filter((value) => value !== null && value !== undefined);
  const head = { name, runs: values.length };
  const unusable = (remark: string): MetricProfile => ({ ...head, kind: 'unusable', remark });
  const types = [...new Set(values.map((value) => typeof value))];
  if (column.includes(undefined)) return unusable('missing from some runs: return null from those');
  if (types.length !== 1) return unusable(types.length === 0 ? 'always null' : `a mix of ${types.join(' and ')}`);
  if (types[0] === 'string') {
    const counts = new Map<string, number>();
    for (const value of values) counts.set(String(value), (counts.get(String(value)) ?? 0) + 1);
    const shares = [...counts].map(([outcome, count]) => ({ outcome, share: count / values.length }));
    shares.sort((a, b) => b.share - a.share);
    return { ...head, kind: 'outcome', distinct: shares.length, shares: shares.slice(0, mostOutcomes) };
  }
  const numbers = values.map(Number);
  if (types[0] === 'boolean') return { ...head, kind: 'rate', rate: meanOf(numbers) };
  const [p10 = 0, p90 = 0] = [0.1, 0.9].map((rank) => percentileSample(numbers, rank).estimate);
  return { ...head, kind: 'number', mean: meanOf(numbers), deviation: deviationOf(numbers), p10, p90 };
}
