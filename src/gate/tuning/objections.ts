import type { Tree } from '../../bands/band.ts';
import { attempt } from '../../harness/out-of-time.ts';
import { Fault } from '../../shared/fault.ts';
import type { Finding } from '../../shared/finding.ts';
import type { Edits, Workshop } from '../../tune/workshop.ts';
import { Filling } from '../filling.ts';
import { reviewPass } from '../passes/review.ts';
import { tablesPass } from '../passes/tables.ts';
import type { Sides } from '../sides.ts';
import { rulingBy } from '../verdict.ts';
import type { Version } from '../version.ts';

/** The errors of the passes that need only tables. */
async function tableErrors(sides: Sides, head: Version): Promise<Finding[]> {
  const filling = new Filling('check');
  filling.ruling = rulingBy(sides.loaded.config.rules, head.tables);
  const diff = await tablesPass(filling, head, sides.base, { files: head.snapshot });
  if (diff) await reviewPass(filling, { ...sides, head }, diff.changes);
  return filling.report.findings.filter(({ severity }) => severity === 'error');
}

/** A repair must not fail a table rule, the design review or one of the team's scripts, unless the head does already. */
export function objector(
  sides: Sides,
  head: Tree,
  copyWith: (edits: Edits) => Promise<{ version: Version; tree: Tree }>,
): Workshop['objection'] {
  const nameOf = ({ rule, subject }: Finding): string => `${rule} ${subject}`;
  let known: Promise<Finding[]> | undefined;
  const failsOnHead = new Map<string, boolean>();

  const objection: Workshop['objection'] = async (edits) => {
    const { version, tree } = await copyWith(edits);
    const old = new Set((await (known ??= tableErrors(sides, sides.head))).map(nameOf));
    const error = (await tableErrors(sides, version)).find((finding) => !old.has(nameOf(finding)));
    if (error) return `${error.message} (${error.rule})`;
    for (const [name, command] of Object.entries(sides.loaded.config.checks ?? {})) {
      if (failsOnHead.get(name)) continue;
      const { code } = await tree.game.script(command);
      if (code === 0) continue;
      if (!failsOnHead.has(name)) failsOnHead.set(name, (await head.game.script(command)).code !== 0);
      if (!failsOnHead.get(name)) return `checks/${name} exits with ${code}.`;
    }
    return undefined;
  };
  return async (edits) => {
    const found = await attempt(() => objection(edits));
    return found instanceof Fault ? found.problems[0]?.message : found;
  };
}
