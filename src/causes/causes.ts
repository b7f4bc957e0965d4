import type { Tree } from '../bands/band.ts';
import { BudgetSpent } from '../bands/budget-spent.ts';
import type { Settled } from '../bands/settle.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import type { Change } from '../tables/change.ts';
import { Budget, type Copies } from './copies.ts';
import { diagnose, type Found, type Patient, spent, unknown } from './diagnose.ts';
import { Recovery } from './recovery.ts';
import type { Diagnosis } from './result.ts';

export const outOfTime: Found = unknown('The time ran out first. Raise sampling.maxMinutes.');
const mostScriptRuns = 24;

export interface Inquiry {
  copies: Copies;
  /** For checks, which may read any file. Default: `copies`. */
  scriptCopies?: Copies;
  bands: readonly Settled[];
  brokenChecks: readonly { id: string; command: string }[];
  maxRuns: number;
  budget: number;
}

/** For each broken band and check, the smallest set of changed values whose revert brings it back. */
export async function findCauses({
  copies,
  scriptCopies = copies,
  bands,
  brokenChecks,
  maxRuns,
  budget: most,
}: Inquiry): Promise<Diagnosis[]> {
  const budget = new Budget(most);
  for (const { band, runs } of bands) for (const side of [copies.head, copies.base]) budget.grant(side, band, runs);
  const patients = [
    ...bands.flatMap(({ limit, ...settled }): [string, Patient, Copies][] =>
      settled.status === 'broken' && limit && settled.base
        ? [[settled.band.id, new Recovery({ ...settled, limit }, copies, budget, maxRuns), copies]]
        : [],
    ),
    ...brokenChecks.map(({ id, command }): [string, Patient, Copies] => [
      id,
      scriptPatient(command, scriptCopies),
      scriptCopies,
    ]),
  ];
  const diagnoses: Diagnosis[] = [];
  const known: Change[][] = [];
  for (const [band, patient, own] of patients) {
    const before = budget.spent;
    const found = await diagnose(patient, own, known).catch((error: unknown): Found => {
      if (error instanceof BudgetSpent) return spent(error);
      if (error instanceof OutOfTime) return outOfTime;
      if (error instanceof Fault) return unknown(`A copy with values reverted could not be played. ${error.message}`);
      throw error;
    });
    if (found) diagnoses.push({ band, ...found, runs: Math.round(budget.spent - before) });
  }
  return diagnoses;
}

function scriptPatient(command: string, { head, base }: Copies): Patient {
  const passes = new Map([
    [head, false],
    [base, true],
  ]);
  const isBack = async (tree: Tree): Promise<boolean> => {
    if (!passes.has(tree)) {
      if (passes.size > mostScriptRuns) throw new Fault({ message: `It took over ${mostScriptRuns} tries.` });
      passes.set(tree, (await tree.game.script(command)).code === 0);
    }
    return passes.get(tree) === true;
  };
  return { isBack, isWorse: async (tree, other) => !(await isBack(tree)) && isBack(other) };
}
