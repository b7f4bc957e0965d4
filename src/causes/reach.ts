import { isDeepStrictEqual } from 'node:util';
import { isOfRoster, type Tree } from '../bands/band.ts';
import { figureOf } from '../bands/describe.ts';
import { bandFinding } from '../bands/findings.ts';
import { passEvidence } from '../bands/limits.ts';
import type { Judged } from '../bands/judge.ts';
import { Fault } from '../shared/fault.ts';
import { counted } from '../shared/figures.ts';
import type { Finding } from '../shared/finding.ts';
import type { Change } from '../tables/change.ts';
import { Budget, BudgetSpent, type Copies } from './copies.ts';
import type { Reach } from './result.ts';

const sampleRuns = 200;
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

  const runsOn = (tree: Tree, { settled: { band, runs } }: Judged, isFull: boolean): number => {
    if (isFull || tree.game === base.game || band.target.judge === 'estimate') return runs;
    return Math.min(runs, Math.max(band.gauge.least ?? 0, Math.ceil(sampleRuns / band.gauge.unit) * band.gauge.unit));
  };
  const altered = async (tree: Tree, among: readonly Judged[], isFull: boolean): Promise<Judged[]> => {
    for (const each of among) budget.charge(tree, each.settled.band, runsOn(tree, each, isFull));
    const differs = await Promise.all(
      among.map(async (each) => {
        const traces = [head, tree].map((side) => each.settled.band.gauge.traces(side, runsOn(tree, each, isFull)));
        const [own, theirs] = await Promise.all(traces);
        return !isDeepStrictEqual(own, theirs);
      }),
    );
    return among.filter((_, index) => differs[index]);
  };

  const explore = async (group: Change[], among: readonly Judged[]): Promise<void> => {
    if (group.length === 0) return;
    const tree = among.length > 0 ? await copies.reverting(group) : head;
    let touched = await altered(tree, among, false);
    // "No run" is said only of all the runs that the verdict rests on.
    const isFull = touched.length === 0;
    if (isFull) touched = await altered(tree, among, true);
    if (touched.length === 0) {
      // A band without a base was never compared, and may be the one that covers it.
      if (paired.length === bands.length) for (const change of group) reach.get(change)!.scope = 'uncovered';
    } else if (group.length === 1) {
      const effects = await effectsOf(head, tree, touched, (each) => runsOn(tree, each, isFull), arena);
      Object.assign(reach.get(group[0]!)!, effects, { scope: effects.touches.length > 1 ? 'shared' : 'local' });
    } else {
      const size = group.length <= smallGroup ? 1 : Math.ceil(group.length / 2);
      for (let from = 0; from < group.length; from += size) await attempt(group.slice(from, from + size), touched);
    }
  };
  // Where the budget ends or a copy cannot be played, the values stay `unknown`.
  const attempt = (group: Change[], among: readonly Judged[]): Promise<void> =>
    explore(group, among).catch((error: unknown) => {
      if (!(error instanceof BudgetSpent || error instanceof Fault)) throw error;
    });

  if (paired.length === 0 || reach.size === 0) return [];
  const moving = await altered(base, paired, true);
  const changes = [...reach.keys()];
  for (const change of changes.filter(({ address }) => causes.has(address))) await attempt([change], moving);
  await attempt(
    changes.filter(({ address }) => !causes.has(address)),
    moving,
  );
  return [...reach.values()];
}

async function effectsOf(
  head: Tree,
  tree: Tree,
  touched: Judged[],
  runsOf: (band: Judged) => number,
  arena: Survey['arena'],
): Promise<Pick<Reach, 'touches' | 'moved'>> {
  const moved: Reach['moved'] = [];
  for (const each of touched) {
    const { band } = each.settled;
    const change = await band.gauge.change?.(head, tree, runsOf(each));
    if (!change || !change.estimate) continue;
    // With many bands, some would seem to move by chance alone, so the evidence is shared out among them.
    const isSure = change.against(change.estimate > 0 ? 'max' : 'min', 0).isOutside(passEvidence * touched.length);
    if (isSure || band.target.runs === 1) {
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

export function uncoveredFindings(reach: readonly Reach[], changes: readonly Change[]): Finding[] {
  const addresses = new Set(reach.filter(({ scope }) => scope === 'uncovered').map(({ address }) => address));
  const uncovered = changes.filter(({ address }) => addresses.has(address));
  const [first] = uncovered;
  if (!first) return [];
  const names = uncovered.slice(0, 5).map(({ entity, field }) => `${entity} ${field}`.trim());
  const rest = uncovered.length > 5 ? ` and ${counted(uncovered.length - 5, 'other value')}` : '';
  return [
    bandFinding('band/uncovered', {
      subject: first.entity,
      message: `${names.join(', ')}${rest} altered no run: the playtests do not cover ${uncovered.length > 1 ? 'them' : 'it'}.`,
      fix: "Add a scenario in which it matters, and check that the harness goes through the game's own code.",
      file: first.file,
      line: first.line,
      address: first.address,
    }),
  ];
}
