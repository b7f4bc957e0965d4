import type { Config } from '../config/schema.ts';
import type { Problem } from '../shared/fault.ts';
import type { Finding } from '../shared/finding.ts';
import { statedId } from './band.ts';
import { bandFinding } from './findings.ts';

/** A band or check that needs the base to be judged, and could not be compared with it. */
export interface Uncompared {
  id: string;
  problem: Problem;
}

/** The reason that the config's `unjudged` gives for an id, or for one above it. */
export function reasonFor(id: string, { unjudged = {} }: Config): string | undefined {
  const names = [id, statedId(id)];
  return Object.entries(unjudged).find(([key]) => names.some((name) => `${name}/`.startsWith(`${key}/`)))?.[1];
}

/** Each is exit 2, unless the config gives a reason. Then it only warns. */
export function acceptedOrNot(
  all: readonly Uncompared[],
  config: Config,
): { findings: Finding[]; problems: Problem[] } {
  const findings: Finding[] = [];
  const problems: Problem[] = [];
  for (const { id, problem } of all) {
    const why = reasonFor(id, config);
    const { message, fix, file, line } = problem;
    if (why === undefined) {
      const accept = `To let it pass unjudged, add to the config: unjudged: { ${JSON.stringify(id)}: "Say why" }`;
      problems.push({ ...problem, fix: fix ? `${fix} ${accept}` : accept });
    } else {
      const text = `${message} It passes unjudged. The reason given: ${why}`;
      findings.push(bandFinding('band/unjudged', { subject: id, message: text, file, line }));
    }
  }
  return { findings, problems };
}
