import { resolve } from 'node:path';
import { writeReportFiles } from '../report/files.ts';
import { type HtmlExtras, renderHtml } from '../report/render.ts';
import type { Report } from '../report/report.ts';
import { problemsOf } from '../shared/fault.ts';
import { exitCodeOf, printReport, type ReportFormat, type Terminal } from './output.ts';

export interface ReportFlags {
  format: ReportFormat;
  out?: string;
  verbose?: boolean;
}

/** Writes a report to `--out` and prints it. If it cannot be written it is still printed, with that error added. */
export async function deliverReport(
  terminal: Terminal,
  report: Report,
  flags: ReportFlags & { seconds?: number },
  extras?: HtmlExtras,
): Promise<void> {
  try {
    if (flags.out !== undefined) await writeReportFiles(report, resolve(terminal.cwd, flags.out), extras);
  } catch (error) {
    report = { ...report, verdict: 'error', errors: [...report.errors, ...problemsOf(error)] };
  }
  if (flags.format !== 'html') return printReport(terminal, report, flags);
  terminal.stdout.write(renderHtml(report, extras));
  terminal.exitCode = exitCodeOf(report);
}
