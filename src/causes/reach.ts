import { isDeepStrictEqual } from 'node:util';
import { isOfRoster, type Tree } from '../bands/band.ts';
import { BudgetSpent } from '../bands/budget-spent.ts';
import type { Judged } from '../bands/judge.ts';
import { Fault } from '../shared/fault.ts';
import type { Change } from '../tables/change.ts';
import { Budget, type Copies, ifAffordable, without } from './copies.ts';
import { causesOf, type Diagnosis, type Reach } from './result.ts';
import { type Shift, shiftOf } from './shift.ts';

const sampleRuns = 200;
const glanceRuns = 32;
const smallGroup = 4;

export interface Survey {
  copies: Copies;
  bands: readonly Judged[];
  diagnoses: readonly Diagnosis[];
  budget: number;
  /** Every entry's runs change when one entry does, so the arena itself says whose doing it is. */
  arena?: (head: Tree, other: Tree, change: Change) => Pick<Reach, 'touches' | 'moved'>;
}

/** How many of a band's runs are compared. */
type Depth = (band: Judged) => number;

const isFixed = ({ settled }: Judged): boolean => settled.band.target.judge === 'estimate';

function inUnits({ settled: { band } }: Judged, runs: number): number {
  return Math.max(band.gauge.least ?? 0, Math.ceil(runs / band.gauge.unit) * band.gauge.unit);
}

const atMost =
  (most: number): Depth =>
  (each) =>
    isFixed(each) ? each.settled.runs : Math.min(each.settled.runs, inUnits(each, most));
const [glance, sample, whole] = [atMost(glanceRuns), atMost(sampleRuns), atMost(Infinity)];
/** A band far from its edges is decided in too few runs to show a move, or an event that is rare. */
const deep: Depth = (each) => Math.max(each.settled.runs, isFixed(each) ? 0 : inUnits(each, sampleRuns));

/** Prose has no part in a run, so nobody needs telling that it altered none. */
function isBalance({ kind, before, after, numbers }: Change): boolean {
  const isProse = (value: unknown): boolean => typeof value === 'string' && /\s/.test(value);
  return kind !== 'changed' || numbers !== undefined || ![before, after].some(isProse);
}

/** What moved with each changed value. */
export function findReach(survey: Survey): Promise<Reach[]> {
  return new Surveyor(survey).survey();
}

/** Reverts values in groups, since most of a large diff alters few bands. */
class Surveyor {
  readonly #budget: Budget;
  readonly #paired: Judged[];
  readonly #reach = new Map<Change, Reach>();
  /** Showing that a value altered no run takes all the runs, so it waits until the others have had their sample. */
  readonly #quiet: { group: Change[]; among: readonly Judged[] }[] = [];

  constructor(private readonly given: Survey) {
    const { head, base, changes } = given.copies;
    this.#budget = new Budget(given.budget);
    this.#paired = given.bands.filter(({ settled }) => settled.base);
    for (const { settled } of this.#paired) {
      for (const side of [head, base]) this.#budget.grant(side, settled.band, settled.runs);
    }
    for (const change of changes.filter(isBalance)) {
      this.#reach.set(change, { address: change.address, scope: 'unknown', touches: [], moved: [] });
    }
  }

  async survey(): Promise<Reach[]> {
    const { copies } = this.given;
    if (this.#paired.length === 0 || this.#reach.size === 0) return [];
    const moving = await this.#altered(copies.base, this.#paired, whole);
    const changes = [...this.#reach.keys()];
    const causes = changes.filter((change) => this.#paired.some((each) => this.#broke(change, each)));
    for (const cause of causes) await ifAffordable(this.#exploreCause(cause, moving));
    const rest = without(changes, causes);
    await ifAffordable(this.#explore(rest, moving, sample));
    await this.#hearQuiet();

    const isIdle = (change: Change): boolean => this.#reach.get(change)!.scope === 'uncovered';
    for (let before = Infinity; ;) {
      const idle = changes.filter(isIdle);
      const doubt = idle.length > 0 && idle.length < before && (await ifAffordable(this.#doubt(idle, moving)));
      if (!doubt) break;
      before = idle.length;
      for (const change of idle) this.#reach.get(change)!.scope = 'unknown';
      const others = without(idle, doubt.subset);
      for (const group of [doubt.subset, others]) await this.#split(group, doubt.among, doubt.depth);
      await this.#hearQuiet();
    }
    const workbooks = new Set(copies.head.tables.filter(({ format }) => format === 'xlsx').map(({ file }) => file));
    const live = new Set(changes.filter((change) => !isIdle(change)).map(({ file }) => file));
    // A new name is not meant to alter a run, a cause may hide behind its fellow, and a copy recalculates no formula.
    const isExcused = (change: Change): boolean =>
      change.renamedFrom !== undefined ||
      causes.includes(change) ||
      (workbooks.has(change.file) && live.has(change.file));
    return [...this.#reach].flatMap(([change, reach]) => (isIdle(change) && isExcused(change) ? [] : reach));
  }

  #broke({ address }: Change, { result }: Judged): boolean {
    return causesOf(this.given.diagnoses, result.id).includes(address);
  }

  /** The search for causes has played its copy already, on the bands that it broke. */
  async #exploreCause(cause: Change, among: readonly Judged[]): Promise<void> {
    const tree = await this.given.copies.reverting([cause]);
    for (const each of among) if (this.#broke(cause, each)) this.#budget.grant(tree, each.settled.band, whole(each));
    await this.#explore([cause], among, sample);
  }

  async #hearQuiet(): Promise<void> {
    for (let next; (next = this.#quiet.shift());) await ifAffordable(this.#explore(next.group, next.among, whole));
  }

  /** Where the budget ends or a copy cannot be played, the values stay `unknown`. */
  async #explore(group: Change[], among: readonly Judged[], depth: Depth): Promise<void> {
    const { copies, bands } = this.given;
    if (group.length === 0) return;
    const tree = among.length > 0 ? await copies.reverting(group) : copies.head;
    const isAlone = group.length === 1 && depth === sample;
    const touched = await this.#altered(tree, isAlone ? await this.#worthSample(tree, among) : among, depth);
    if (touched.length === 0 && depth === sample) {
      this.#quiet.push({ group, among });
    } else if (touched.length === 0) {
      // A band without a base was never compared, and may be the one that covers it.
      if (this.#paired.length === bands.length)
        for (const change of group) this.#reach.get(change)!.scope = 'uncovered';
    } else if (group.length === 1) {
      const effects = await this.#effects(group[0]!, tree, touched, depth);
      Object.assign(this.#reach.get(group[0]!)!, effects, { scope: effects.touches.length > 1 ? 'shared' : 'local' });
    } else {
      await this.#split(group, touched, depth === deep ? deep : sample);
    }
  }

  /** A roster's sample would take most of the budget, so it is played only for a value that shows at a glance. */
  async #worthSample(tree: Tree, among: readonly Judged[]): Promise<readonly Judged[]> {
    const roster = among.filter(({ result }) => isOfRoster(result));
    const inArena = await this.#altered(tree, roster, glance);
    return inArena.length > 0 ? among : among.filter((each) => !roster.includes(each));
  }

  async #split(group: Change[], among: readonly Judged[], depth: Depth): Promise<void> {
    const size = group.length <= smallGroup ? 1 : Math.ceil(group.length / 2);
    for (let from = 0; from < group.length; from += size) {
      await ifAffordable(this.#explore(group.slice(from, from + size), among, depth));
    }
  }

  /** Looks, while the budget lasts, for bands that depend on values which seemed to alter no run. */
  async #doubt(
    idle: Change[],
    moving: Judged[],
  ): Promise<{ subset: Change[]; among: Judged[]; depth: Depth } | undefined> {
    const { copies } = this.given;
    // A value that moves from code into a table leaves head and base alike, and so do health and damage that are both
    // doubled. Any two values differ in some bit of their positions, so some copy reverts one without the other.
    const subsets = [idle];
    for (let bit = 1; bit < idle.length; bit *= 2) subsets.push(idle.filter((_, position) => position & bit));
    for (const subset of subsets) {
      try {
        const among = await this.#altered(await copies.reverting(subset), this.#paired, glance);
        if (among.length > 0) return { subset, among, depth: sample };
      } catch (error) {
        // A game that fails without some of them does read them.
        if (error instanceof Fault) return { subset, among: this.#paired, depth: sample };
        if (!(error instanceof BudgetSpent)) throw error;
      }
    }
    const tree = await copies.reverting(idle);
    const among: Judged[] = [];
    // On the way here, a band was dropped for a group that altered none of its sample.
    const shallow = this.#paired.filter((each) => deep(each) > whole(each) || moving.includes(each));
    for (const each of shallow.sort((a, b) => whole(a) - whole(b))) {
      among.push(...((await ifAffordable(this.#altered(tree, [each], deep))) ?? []));
    }
    return among.length > 0 ? { subset: idle, among, depth: deep } : undefined;
  }

  async #altered(tree: Tree, among: readonly Judged[], depth: Depth): Promise<Judged[]> {
    const sides = [this.given.copies.head, tree];
    for (const each of among) this.#charge(tree, each, this.#runsOn(tree, each, depth));
    const differs = await Promise.all(
      among.map(async (each) => {
        const traces = sides.map((side) => each.settled.band.gauge.traces(side, this.#runsOn(tree, each, depth)));
        const [own, theirs] = await Promise.all(traces);
        return !isDeepStrictEqual(own, theirs);
      }),
    );
    return among.filter((_, index) => differs[index]);
  }

  #runsOn(tree: Tree, each: Judged, depth: Depth): number {
    return Math.max(depth(each), tree.game === this.given.copies.base.game ? whole(each) : 0);
  }

  #charge(tree: Tree, { settled }: Judged, runs: number): void {
    for (const side of [tree, this.given.copies.head]) this.#budget.charge(side, settled.band, runs);
  }

  async #shift(tree: Tree, each: Judged, depth: Depth, among: number): Promise<Shift> {
    const on = async (runs: number): Promise<Shift> => {
      this.#charge(tree, each, runs);
      return shiftOf(each.settled.band, this.given.copies.head, tree, runs, among);
    };
    const runs = this.#runsOn(tree, each, depth);
    const shift = await on(runs);
    const more = inUnits(each, sampleRuns);
    const isWorthMore = runs < more && !isFixed(each) && !shift.isClear && shift.isLikely;
    return (isWorthMore ? await ifAffordable(on(more)) : undefined) ?? shift;
  }

  async #effects(
    change: Change,
    tree: Tree,
    touched: Judged[],
    depth: Depth,
  ): Promise<Pick<Reach, 'touches' | 'moved'>> {
    const moved: Reach['moved'] = [];
    for (const each of touched) {
      const { id, title, target } = each.settled.band;
      const isCause = this.#broke(change, each);
      const { figure, isClear } = await this.#shift(tree, each, isCause ? whole : depth, touched.length);
      const isProven = isCause && !this.given.diagnoses.some(({ band, remark }) => band === id && remark);
      if (figure.estimate && (isClear || isProven || target.runs === 1)) {
        moved.push({ id, title, share: each.result.share, change: figure });
      }
    }
    const { arena, copies } = this.given;
    const inArena = touched.some(({ result }) => isOfRoster(result)) ? arena?.(copies.head, tree, change) : undefined;
    const own = touched.filter(({ result }) => !isOfRoster(result));
    const scenarios = own.filter(({ result }) => !result.id.startsWith('comparisons/'));
    const subjects = (scenarios.length > 0 ? scenarios : own).map(({ settled }) => settled.band.subject);
    return {
      touches: [...new Set([...subjects, ...(inArena?.touches ?? [])])],
      moved: [...moved, ...(inArena?.moved ?? [])],
    };
  }
}
