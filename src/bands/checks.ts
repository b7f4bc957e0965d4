import type { Locate } from '../config/loaded.ts';
import type { ScriptResult } from '../harness/game.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import type { Finding } from '../shared/finding.ts';
import type { Tree } from './band.ts';
import { bandFinding } from './findings.ts';
import type { CheckResult } from './result.ts';

// The shell's own exit codes. They come on the base too, and would pass as inherited although nothing was checked.
const cannotStart = new Map([
  [126, 'its program is not executable'],
  [127, 'a program was not found'],
]);

/** Runs one of the team's own scripts on the head, and on the base if it fails. */
export async function judgeCheck(
  name: string,
  command: string,
  { head, base, locate }: { head: Tree; base?: Tree; locate: Locate },
): Promise<{ result: CheckResult; findings: Finding[] }> {
  const [id, place] = [`checks/${name}`, locate('checks', name)];
  const { code, output } = await head.game.script(command);
  const result: CheckResult = { id, command, status: 'holds', code, ...place, causes: [] };
  if (code === 0) return { result, findings: [] };

  if (cannotStart.has(code)) {
    const message = `${id} could not be run: ${cannotStart.get(code)} (exit code ${code}).`;
    throw new Fault({ ...place, message, fix: 'Correct the command, or install its tools in harness.setup.', output });
  }

  const before = base?.game === head.game ? { code } : await onBase(command, base);
  // Without its packages or its program the base fails whatever its values, which excuses nothing.
  const baseCode = before?.advice !== undefined || cannotStart.has(before?.code ?? 0) ? undefined : before?.code;
  // A script that the base lacks fails there too, so only a check that the base has can be inherited.
  const isInherited = !!baseCode && base?.config.checks?.[name] === command;
  const status = isInherited ? 'inherited' : 'broken';
  const message = `${name} exits with ${code}${isInherited ? ', and fails on the base too' : ''}.`;
  const aboutBase = before?.advice ? `\nThe base could not run it: ${before.advice}` : '';
  return {
    result: { ...result, status, baseCode, output: output + aboutBase },
    findings: [bandFinding(`checks/${status}`, { subject: id, message, ...place })],
  };
}

async function onBase(command: string, base?: Tree): Promise<Omit<ScriptResult, 'output'> | undefined> {
  try {
    return await base?.game.script(command);
  } catch (error) {
    if (error instanceof Fault && !(error instanceof OutOfTime)) return undefined;
    throw error;
  }
}
