import { isDeepStrictEqual } from 'node:util';
import { isOfRoster, type Tree } from '../bands/band.ts';
import { BudgetSpent } from '../bands/budget-spent.ts';
import { figureOf } from '../bands/describe.ts';
import { passEvidence } from '../bands/limits.ts';
import type { Judged } from '../bands/judge.ts';
import { Fault } from '../shared/fault.ts';
import type { Sample } from '../stats/sample.ts';
import type { Change } from '../tables/change.ts';
import { Budget, type Copies } from './copies.ts';
import type { Reach } from './result.ts';

const sampleRuns = 200;
const glanceRuns = 32;
const smallGroup = 4;

export interface Survey {
  copies: Copies;
  bands: readonly Judged[];
  /** The addresses known to have broken a band. Their copies are played already. */
  causes: ReadonlySet<string>;
  budget: number;
  /** Every entry's runs change when one entry does, so the arena itself says whose doing it is. */
  arena?: (head: Tree, other: Tree) => Pick<Reach, 'touches' | 'moved'>;
}

/** Prose has no part in a run, so nobody needs telling that it altered none. */
function isBalance({ kind, before, after, numbers }: Change): boolean {
  const isProse = (value: unknown): boolean => typeof value === 'string' && /\s/.test(value);
  return kind !== 'changed' || numbers !== undefined || ![before, after].some(isProse);
}

/** What moved with each changed value. Values are reverted in groups, since most of a large diff alters few bands. */
export async function findReach({ copies, bands, causes, budget: most, arena }: Survey): Promise<Reach[]> {
  const { head, base } = copies;
  const budget = new Budget(most);
  const paired = bands.filter(({ settled }) => settled.base);
  for (const { settled } of paired) for (const side of [head, base]) budget.grant(side, settled.band, settled.runs);
  const reach = new Map<Change, Reach>();
  for (const change of copies.changes.filter(isBalance)) {
    reach.set(change, { address: change.address, scope: 'unknown', touches: [], moved: [] });
  }

  const runsOn = (tree: Tree, { settled: { band, runs } }: Judged, most: number): number => {
    if (tree.game === base.game || band.target.judge === 'estimate') return runs;
    return Math.min(runs, Math.max(band.gauge.least ?? 0, Math.ceil(most / band.gauge.unit) * band.gauge.unit));
  };
  const altered = async (tree: Tree, among: readonly Judged[], most: number): Promise<Judged[]> => {
    for (const each of among) budget.charge(tree, each.settled.band, runsOn(tree, each, most));
    const differs = await Promise.all(
      among.map(async (each) => {
        const traces = [head, tree].map((side) => each.settled.band.gauge.traces(side, runsOn(tree, each, most)));
        const [own, theirs] = await Promise.all(traces);
        return !isDeepStrictEqual(own, theirs);
      }),
    );
    return among.filter((_, index) => differs[index]);
  };

  // A band far from its edges is decided in too few runs to show a move, so one that looks moved gets its full sample.
  const changeOn = async (tree: Tree, each: Judged, most: number): Promise<Sample | undefined> => {
    const { band } = each.settled;
    const runs = runsOn(tree, each, most);
    const change = await band.gauge.change?.(head, tree, runs);
    const more = Math.ceil(sampleRuns / band.gauge.unit) * band.gauge.unit;
    if (!change || runs >= more || band.target.judge === 'estimate' || isMoved(change, paired.length)) return change;
    const error = change.against('max', 0).spread / Math.sqrt(change.count);
    if (!(Math.abs(change.estimate) > 2 * error)) return change;
    try {
      for (const side of [head, tree]) budget.charge(side, band, more);
      return await band.gauge.change?.(head, tree, more);
    } catch (error) {
      if (error instanceof BudgetSpent || error instanceof Fault) return change;
      throw error;
    }
  };

  // Health and damage that are both doubled alter no run together, though each is covered. Any two values of a group
  // differ in some bit of their positions, so one of these copies reverts one without the other.
  const cancelling = async (group: Change[]): Promise<Judged[]> => {
    for (let bit = 1; bit < group.length; bit *= 2) {
      const tree = await copies.reverting(group.filter((_, position) => position & bit));
      const touched = await altered(tree, paired, glanceRuns).catch((error: unknown) => {
        if (error instanceof BudgetSpent) return [];
        throw error;
      });
      if (touched.length > 0) return touched;
    }
    return [];
  };

  // Showing that a value altered no run takes all the runs, so it waits until the others have had their sample.
  const quiet: { group: Change[]; among: readonly Judged[] }[] = [];
  const explore = async (group: Change[], among: readonly Judged[], most: number): Promise<void> => {
    if (group.length === 0) return;
    const tree = among.length > 0 ? await copies.reverting(group) : head;
    let touched = await altered(tree, among, most);
    if (touched.length === 0 && most === sampleRuns) return void quiet.push({ group, among });
    if (touched.length === 0 && moving.length === 0 && group.length === reach.size) touched = await cancelling(group);
    if (touched.length === 0) {
      // A band without a base was never compared, and may be the one that covers it.
      if (paired.length === bands.length) for (const change of group) reach.get(change)!.scope = 'uncovered';
    } else if (group.length === 1) {
      const effects = await effectsOf(head, tree, touched, (each) => changeOn(tree, each, most), arena);
      Object.assign(reach.get(group[0]!)!, effects, { scope: effects.touches.length > 1 ? 'shared' : 'local' });
    } else {
      const size = group.length <= smallGroup ? 1 : Math.ceil(group.length / 2);
      for (let from = 0; from < group.length; from += size) await attempt(group.slice(from, from + size), touched);
    }
  };
  // Where the budget ends or a copy cannot be played, the values stay `unknown`.
  const attempt = (group: Change[], among: readonly Judged[], most = sampleRuns): Promise<void> =>
    explore(group, among, most).catch((error: unknown) => {
      if (!(error instanceof BudgetSpent || error instanceof Fault)) throw error;
    });

  if (paired.length === 0 || reach.size === 0) return [];
  const moving = await altered(base, paired, Infinity);
  const changes = [...reach.keys()];
  for (const change of changes.filter(({ address }) => causes.has(address))) await attempt([change], moving);
  await attempt(
    changes.filter(({ address }) => !causes.has(address)),
    // A value that moves from code into a table leaves head and base alike, yet runs do depend on it.
    moving.length === 0 && copies.codeFiles.length > 0 ? paired : moving,
  );
  for (const { group, among } of quiet) await attempt(group, among, Infinity);
  return [...reach.values()];
}

/** With many bands, some would seem to move by chance alone, so the evidence is shared out among them. */
function isMoved(change: Sample, bands: number): boolean {
  return change.against(change.estimate > 0 ? 'max' : 'min', 0).isOutside(passEvidence * bands);
}

async function effectsOf(
  head: Tree,
  tree: Tree,
  touched: Judged[],
  changeOf: (band: Judged) => Promise<Sample | undefined>,
  arena: Survey['arena'],
): Promise<Pick<Reach, 'touches' | 'moved'>> {
  const moved: Reach['moved'] = [];
  for (const each of touched) {
    const { band } = each.settled;
    const change = await changeOf(each);
    if (!change || !change.estimate) continue;
    if (isMoved(change, touched.length) || band.target.runs === 1) {
      moved.push({ id: band.id, title: band.title, share: each.result.share, change: figureOf(change) });
    }
  }
  const inArena = touched.some(({ result }) => isOfRoster(result)) ? arena?.(head, tree) : undefined;
  const own = touched.filter(({ result }) => !isOfRoster(result));
  const scenarios = own.filter(({ result }) => !result.id.startsWith('comparisons/'));
  const subjects = (scenarios.length > 0 ? scenarios : own).map(({ settled }) => settled.band.subject);
  return {
    touches: [...new Set([...subjects, ...(inArena?.touches ?? [])])],
    moved: [...moved, ...(inArena?.moved ?? [])],
  };
}
