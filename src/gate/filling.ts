import type { PassName, PassOutcome, Report } from '../report/report.ts';
import { type Problem, problemsOf } from '../shared/fault.ts';
import type { Finding } from '../shared/finding.ts';
import { failureReport } from './failure.ts';
import { type Ruling, rulingBy, verdictOf } from './verdict.ts';

/** Each relies on those before it. */
const passOrder: Record<'check' | 'diff', PassName[]> = {
  check: ['targets', 'tables', 'derived', 'parity', 'review', 'arena', 'pacing', 'playtests', 'checks', 'notes'],
  diff: ['tables', 'notes'],
};

/** A report that the passes are still filling in. */
export class Filling {
  readonly report: Report;
  ruling: Ruling = rulingBy();
  /** Why the passes that have no outcome did not run. */
  skipReason = 'an earlier fault ended the check';
  readonly #order: PassName[];
  readonly #outcomes = new Map<PassName, PassOutcome>();
  readonly #touched = new Set<PassName>();

  constructor(command: keyof typeof passOrder) {
    this.#order = passOrder[command];
    this.report = failureReport([], command);
  }

  /** Returns the findings as the config's rules leave them. */
  add(findings: readonly Finding[]): Finding[] {
    const ruled = findings.flatMap((finding) => this.ruling(finding) ?? []);
    this.report.findings = this.report.findings.concat(ruled);
    return ruled;
  }

  outcome(name: PassName, status: PassOutcome['status'], reason?: string): void {
    this.#outcomes.set(name, { name, status, ...(reason && { reason }) });
  }

  touch(...names: PassName[]): void {
    for (const name of names) this.#touched.add(name);
  }

  /** Whatever `work` throws becomes the report's error, beside all that was found before it. */
  async complete(work: () => Promise<void>): Promise<Report> {
    let problems: Problem[] = [];
    try {
      await work();
    } catch (error) {
      problems = problemsOf(error);
    }
    return this.close(problems);
  }

  close(problems: readonly Problem[]): Report {
    const { report } = this;
    report.errors.push(...problems);
    const order = this.#order;
    const skipped = (name: PassName): PassOutcome => ({ name, status: 'skipped', reason: this.skipReason });
    report.method.passes = order.map((name) => this.#outcomes.get(name) ?? skipped(name));
    report.method.earliestPassTouched = order.find((name) => this.#touched.has(name));
    report.verdict = verdictOf(report);
    // Callers get just what the JSON file would hold.
    return JSON.parse(JSON.stringify(report)) as Report;
  }
}
