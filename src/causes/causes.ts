import type { Tree } from '../bands/band.ts';
import { BudgetSpent } from '../bands/budget-spent.ts';
import type { Figure } from '../bands/result.ts';
import type { Settled } from '../bands/settle.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import type { Change } from '../tables/change.ts';
import { Budget, type Copies } from './copies.ts';
import { Recovery } from './recovery.ts';
import type { Diagnosis } from './result.ts';
import { smallest } from './smallest.ts';

/** A band or a check that the head breaks. */
interface Patient {
  isBack(tree: Tree): Promise<boolean>;
  isWorse(tree: Tree, other: Tree): Promise<boolean>;
  figure?(tree: Tree): Promise<Figure>;
  /** Whether other dice alone could make the head differ from `tree` by as much as it does. */
  mayBeChance?(tree: Tree): Promise<boolean>;
}

type Found = Omit<Diagnosis, 'band' | 'runs'>;

export const outOfTime: Found = unknown('The time ran out first. Raise sampling.maxMinutes.');
const mostScriptRuns = 24;
const shownFiles = 10;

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
      if (error instanceof BudgetSpent) return unknown('The budget ran out first. Raise causes.maxRuns.');
      if (error instanceof OutOfTime) return outOfTime;
      if (error instanceof Fault) return unknown(`A copy with values reverted could not be played. ${error.message}`);
      throw error;
    });
    if (found) diagnoses.push({ band, ...found, runs: Math.round(budget.spent - before) });
  }
  return diagnoses;
}

function unknown(remark: string): Found {
  return { kind: 'unknown', values: [], remark };
}

async function diagnose(patient: Patient, copies: Copies, known: Change[][]): Promise<Found | undefined> {
  const { head, base, changes, codeFiles } = copies;
  if (changes.length + codeFiles.length === 0) return undefined;
  if (!(await patient.isWorse(head, base))) return unknown('The head is not measurably further out than the base.');

  const untouched = changes.length > 0 ? await copies.reverting(changes) : head;
  if (changes.length === 0 || !(await patient.isBack(untouched))) {
    if (codeFiles.length === 0 || !(await patient.isWorse(untouched, base))) {
      return unknown('Reverting the changed values does not clearly bring it back.');
    }
    return {
      kind: 'code',
      values: [],
      files: codeFiles.slice(0, shownFiles),
      reverted: await patient.figure?.(untouched),
    };
  }

  // Half a change can be no game at all, as when a row is reverted without the rows that refer to it.
  const isBackWithout = async (subset: readonly Change[], ifUnplayable = false): Promise<boolean> => {
    try {
      return await patient.isBack(await copies.reverting(subset));
    } catch (error) {
      if (error instanceof Fault && !(error instanceof OutOfTime)) return ifUnplayable;
      throw error;
    }
  };
  const mends = async (subset: readonly Change[]): Promise<boolean> =>
    (await isBackWithout(subset)) && patient.isWorse(head, await copies.reverting(subset));

  // Bands tend to break for one reason, so what explained an earlier one is tried first.
  let suspects = changes;
  for (const earlier of known) if (suspects === changes && (await mends(earlier))) suspects = earlier;
  const causes = await smallest(suspects, isBackWithout);
  if (!(await mends(causes))) return unknown('No set of values stands out from the noise of the runs.');
  if (suspects === changes) known.push(causes);

  const figureWithout = async (subset: readonly Change[]): Promise<Figure | undefined> =>
    patient.figure?.(await copies.reverting(subset));
  const describe = async (kind: 'values' | 'together', values: Change[]): Promise<Found> => {
    const found: Found = { kind, values: [], reverted: await figureWithout(values) };
    if (await patient.mayBeChance?.(await copies.reverting(values))) {
      found.remark = 'That is true of these fixed seeds, but within what other dice alone could do.';
    }
    for (const change of values) {
      const reverted = await figureWithout([change]).catch((error: unknown) => {
        if (error instanceof Fault || error instanceof BudgetSpent) return undefined;
        throw error;
      });
      found.values.push({ address: change.address, reverted });
    }
    return found;
  };
  const alone = await describe('values', causes);
  const others = changes.filter((change) => !causes.includes(change));
  if (causes.length > 1 || others.length === 0) return alone;

  // A value whose revert mends the band may still be harmless without a partner.
  try {
    const breaksWith = async (kept: readonly Change[]): Promise<boolean> =>
      !(await isBackWithout(
        others.filter((change) => !kept.includes(change)),
        true,
      ));
    if (await breaksWith([])) return alone;
    const partners = await smallest(others, breaksWith);
    for (const partner of partners) if (!(await mends([partner]))) return alone;
    return await describe(
      'together',
      changes.filter((change) => causes.includes(change) || partners.includes(change)),
    );
  } catch (error) {
    if (error instanceof BudgetSpent || error instanceof Fault) return alone;
    throw error;
  }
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
