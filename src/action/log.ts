import { randomUUID } from 'node:crypto';
import { renderText } from '../report/render.ts';
import type { Report } from '../report/report.ts';

/** The runner takes nothing that is printed meanwhile for a workflow command. */
export async function withCommandsOff<T>(work: () => T | Promise<T>): Promise<T> {
  const token = randomUUID();
  process.stdout.write(`::stop-commands::${token}\n`);
  try {
    return await work();
  } finally {
    process.stdout.write(`\n::${token}::\n`);
  }
}

export async function printReport(report: Report, env: NodeJS.ProcessEnv): Promise<void> {
  await withCommandsOff(() => process.stdout.write(renderText(report, { colour: !env.NO_COLOR })));
}
