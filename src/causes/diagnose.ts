import type { Tree } from '../bands/band.ts';
import { BudgetSpent } from '../bands/budget-spent.ts';
import type { Figure } from '../bands/result.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import { counted } from '../shared/figures.ts';
import { someOf } from '../shared/lists.ts';
import type { Change } from '../tables/change.ts';
import { isUnchanged } from '../tables/diff/differences.ts';
import { isSource } from '../tables/source-code.ts';
import { type Copies, ifAffordable, without } from './copies.ts';
import type { Diagnosis } from './result.ts';
import { smaller, smallest } from './smallest.ts';

/** A band or a check that the head breaks. */
export interface Patient {
  isBack(tree: Tree): Promise<boolean>;
  isWorse(tree: Tree, other: Tree): Promise<boolean>;
  figure?(tree: Tree): Promise<Figure>;
  /** Whether other dice alone could make the head differ from `tree` by as much as it does. */
  mayBeChance?(tree: Tree): Promise<boolean>;
  isPlainlyWorse?(tree: Tree, other: Tree): Promise<boolean>;
  isLuck?(tree: Tree, other: Tree): Promise<boolean>;
  playsLikeBase?(tree: Tree): Promise<boolean>;
}

export type Found = Omit<Diagnosis, 'band' | 'runs'>;

const shownFiles = 10;
const reshuffled = 'Edits reshuffle these runs, and the band has too few of them to tell a cause from other dice.';

export function unknown(remark: string, suspects: readonly Change[] = []): Found {
  return { kind: 'unknown', values: suspects.map(({ address }) => ({ address })), remark };
}

export function spent({ fix = 'Raise causes.maxRuns.' }: BudgetSpent, remark = 'The budget ran out first.'): Found {
  return unknown(`${remark} ${fix}`);
}

/** `known` holds the causes of earlier bands, and gains this one's. */
export async function diagnose(patient: Patient, copies: Copies, known: Change[][]): Promise<Found | undefined> {
  const { head, base, changes, stuck, codeFiles } = copies;
  if (changes.length + stuck.length + codeFiles.length === 0) return undefined;
  if (!(await patient.isWorse(head, base))) return unknown('The head is not measurably further out than the base.');
  let isOfValues: boolean;
  try {
    isOfValues = changes.length > 0 && (await patient.isBack(await copies.reverting(changes)));
  } catch (error) {
    // New code may need a key that came with it. The plain values can still be searched.
    const values = changes.filter(({ kind, renamedFrom }) => kind === 'changed' && renamedFrom === undefined);
    const isUnplayable = error instanceof Fault && !(error instanceof OutOfTime);
    if (!isUnplayable || values.length === 0 || !(await patient.isBack(await copies.reverting(values)))) throw error;
    return amongValues(patient, { ...copies, changes: values, stuck: [...stuck, ...without(changes, values)] }, known);
  }
  return isOfValues ? amongValues(patient, copies, known) : beyondValues(patient, copies);
}

/** For a band that stays broken with every value reverted that can be reverted by itself. */
async function beyondValues(patient: Patient, copies: Copies): Promise<Found> {
  const { head, base, changes, stuck, codeFiles } = copies;
  const untouched = await copies.revertingAll();
  const reverted = await patient.figure?.(untouched);
  if (stuck.length > 0 && (await patient.isBack(untouched)) && (await patient.isWorse(head, untouched))) {
    const files = [...new Set(stuck.map(({ file }) => file))];
    if (changes.length === 0 && stuck.length === 1 && !files.some(isSource)) {
      return { kind: 'values', values: [{ address: stuck[0]!.address, reverted }], reverted };
    }
    const remark = `It is back with ${someOf(files, shownFiles)} as on the base, but these changes cannot be reverted apart from the rest.`;
    return { ...unknown(remark, stuck), reverted };
  }
  const unlisted = await ifAffordable(unlistedCause(patient, copies, untouched));
  if (unlisted) return unlisted;
  if (codeFiles.length === 0 || !(await patient.isWorse(untouched, base))) {
    return unknown('Reverting the changed values does not clearly bring it back.');
  }
  const found: Found = { kind: 'code', values: [], files: codeFiles.slice(0, shownFiles), reverted };
  if (untouched === head) return found;
  if (await patient.isLuck?.(untouched, base)) return unknown(reshuffled);
  const isShared = await patient.isPlainlyWorse?.(head, untouched);
  return isShared ? { ...found, remark: 'The changed values push it further out, so look at those too.' } : found;
}

/** The diff leaves out the order of rows and ignored values. A game may read both, and then its code is not to blame. */
async function unlistedCause(patient: Patient, copies: Copies, untouched: Tree): Promise<Found | undefined> {
  const now = new Map(untouched.tables.map((table) => [table.file, table]));
  const files = copies.base.tables
    .filter((table) => !isSource(table.file) && !isUnchanged(now.get(table.file), table))
    .map(({ file }) => file);
  if (files.length === 0) return undefined;
  const restored = await copies.revertingAll(files);
  if (!(await patient.isBack(restored)) || !(await patient.isWorse(untouched, restored))) return undefined;
  if (await patient.isLuck?.(untouched, restored)) return unknown(reshuffled);
  return unknown(
    `It is back with ${someOf(files, shownFiles)} as on the base. Look for an edit that the diff does not list, such as the order of rows or an ignored value.`,
  );
}

async function amongValues(patient: Patient, copies: Copies, known: Change[][]): Promise<Found> {
  const { head, changes, stuck, codeFiles } = copies;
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
  const isLuck = async (from: readonly Change[], to: readonly Change[]): Promise<boolean | undefined> =>
    patient.isLuck?.(await copies.reverting(from), await copies.reverting(to));

  // Bands tend to break for one reason, so what explained an earlier one is tried first.
  let suspects = changes;
  for (const earlier of known) if (suspects === changes && (await mends(earlier))) suspects = earlier;
  const causes = await smallest(suspects, isBackWithout).catch((error: unknown) => {
    if (error instanceof BudgetSpent) return error;
    throw error;
  });
  if (causes instanceof BudgetSpent) {
    const back = `It is back with ${counted(suspects.length, 'table change')} reverted`;
    return spent(causes, `${back}, but the budget ran out before they were narrowed down.`);
  }
  if (!(await mends(causes))) return unknown('No set of values stands out from the noise of the runs.');
  const others = without(changes, causes);
  const hasRivals = others.length + stuck.length + codeFiles.length > 0;
  if (hasRivals && (await isLuck([], causes)) && !(await patient.playsLikeBase?.(await copies.reverting(causes)))) {
    return { ...(await described(patient, copies, 'unknown', causes)), remark: reshuffled };
  }
  if (suspects === changes) known.push(causes);

  const alone = await described(patient, copies, 'values', causes);
  if (causes.length > 1) {
    // Asked last, so that a budget which ends here leaves the answer as it stands.
    const fewer = await ifAffordable(smaller(causes, changes, isBackWithout));
    if (fewer && (await ifAffordable(mends(fewer)))) {
      known.unshift(fewer);
      const better = await ifAffordable(amongValues(patient, copies, known));
      if (better && better.kind !== 'unknown') return better;
    }
    // A lucky bystander can make up the little that the others' revert falls short by.
    const lucky: string[] = [];
    for (const cause of causes) {
      if (await ifAffordable(isLuck(without(causes, [cause]), causes))) lucky.push(cause.address);
    }
    const remark = `Edits reshuffle these runs, and the part of ${someOf(lucky, 5)} is within what other dice could do.`;
    return lucky.length > 0 ? { ...alone, remark } : alone;
  }

  // A value whose revert mends the band may still be harmless without a partner.
  const breaksWith = async (kept: readonly Change[]): Promise<boolean> =>
    !(await isBackWithout(without(others, kept), true));
  if (others.length === 0 || (await ifAffordable(breaksWith([]))) !== false) return alone;
  const together = async (): Promise<Found | undefined> => {
    const partners = await smallest(others, breaksWith);
    for (const partner of partners) if (!(await mends([partner])) || (await isLuck([], [partner]))) return undefined;
    return described(patient, copies, 'together', without(changes, without(others, partners)));
  };
  // Asked first, since the search for partners may take all that is left of the budget.
  const needsOthers = await ifAffordable(mends(others));
  const remark = 'It does not break the band by itself: other changed values add to it.';
  return (await ifAffordable(together())) ?? (needsOthers ? { remark, ...alone } : alone);
}

/** Adds the band's figure with all of `values` reverted, and with each. */
async function described(patient: Patient, copies: Copies, kind: Found['kind'], values: Change[]): Promise<Found> {
  const figureWithout = async (subset: readonly Change[]): Promise<Figure | undefined> =>
    patient.figure?.(await copies.reverting(subset));
  const found: Found = { kind, values: [], reverted: await figureWithout(values) };
  if (await patient.mayBeChance?.(await copies.reverting(values))) {
    found.remark = 'That is true of these fixed seeds, but within what other dice alone could do.';
  }
  for (const change of values) {
    found.values.push({ address: change.address, reverted: await ifAffordable(figureWithout([change])) });
  }
  return found;
}
