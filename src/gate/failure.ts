import type { Method, Report } from '../report/report.ts';
import type { Problem } from '../shared/fault.ts';

/** The report of a run that could not judge. Each pass fills in such a report, so an early end is never a pass. */
export function failureReport(problems: Problem[], command: Method['command'] = 'check'): Report {
  return {
    schemaVersion: 1,
    verdict: 'error',
    errors: problems,
    changes: [],
    sweeps: [],
    bands: [],
    checks: [],
    diagnoses: [],
    reach: [],
    findings: [],
    method: { command, thresholds: {}, formulas: {}, passes: [], notSupplied: [], whatIf: [] },
    runs: { played: 0, reused: 0 },
  };
}
