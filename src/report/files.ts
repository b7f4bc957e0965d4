import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Fault, messageOf } from '../shared/fault.ts';
import { reportFiles } from './file-names.ts';
import { renderHtml, renderJson, renderJunit, renderMarkdown, type HtmlExtras } from './render.ts';
import type { Report } from './report.ts';

/** Writes the report into `dir` in every format, and returns the files' absolute paths. */
export async function writeReportFiles(
  report: Report,
  dir: string,
  extras?: HtmlExtras,
): Promise<{ json: string; all: string[] }> {
  const contents: Record<(typeof reportFiles)[number], string> = {
    'report.json': renderJson(report),
    'report.md': renderMarkdown(report),
    'report.html': renderHtml(report, extras),
    'junit.xml': renderJunit(report),
  };
  try {
    await mkdir(dir, { recursive: true });
    await Promise.all(reportFiles.map((name) => writeFile(resolve(dir, name), contents[name])));
  } catch (error) {
    throw new Fault({
      file: dir,
      message: `The report could not be written there: ${messageOf(error)}`,
      fix: 'Name a folder that can be created and written to.',
    });
  }
  return { json: resolve(dir, 'report.json'), all: reportFiles.map((name) => resolve(dir, name)) };
}
