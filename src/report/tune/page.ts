import type { TuneResult } from '../../tune/result.ts';
import { type HtmlExtras, renderHtml } from '../html/page.ts';
import type { Report } from '../report.ts';
import { tuneBlocks } from './blocks.ts';
import { tuneHeadline } from './headline.ts';

/** The bands as they were last judged, in the form that the page plots. */
function reportOf({ before, after, status, method, runs }: TuneResult): Report {
  const isTuned = after.length > 0 && status !== 'budget-spent';
  const bands = isTuned ? after : before;
  const has = (wanted: string): boolean => bands.some((band) => band.status === wanted);
  const isClean = bands.every((band) => band.status === 'holds');
  return {
    schemaVersion: 1,
    verdict: bands.length === 0 ? 'error' : has('broken') ? 'fail' : isClean ? 'pass' : 'warn',
    errors: bands.length === 0 ? [{ message: 'No round was finished.' }] : [],
    ...{ changes: [], sweeps: [], checks: [], diagnoses: [], reach: [], findings: [], bands, runs },
    method: {
      ...{ command: 'check', thresholds: {}, formulas: {}, passes: [], notSupplied: [], seed: method.seed },
      whatIf: isTuned ? ['the tuned values on a copy'] : [],
    },
  };
}

/** The report's page, with the tuning on top. */
export function renderTunePage(result: TuneResult, extras: Omit<HtmlExtras, 'title' | 'blocks'> = {}): string {
  const [, ...blocks] = tuneBlocks(result, { brief: true });
  return renderHtml(reportOf(result), { ...extras, title: tuneHeadline(result), blocks });
}
