import { gapSlips, rateSlips } from '../config/band-sense.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import { ownTurn } from '../shared/own-turn.ts';
import { looks } from '../stats/looks.ts';
import { missOf, type Sample } from '../stats/sample.ts';
import { ripeRuns } from '../stats/unbounded.ts';
import type { Band, Reading, Tree } from './band.ts';
import {
  absoluteRuns,
  changeLimits,
  isInside,
  isOutside,
  lean,
  levelLimits,
  type Limit,
  runsToSettle,
} from './limits.ts';
import { finished, type Outlook } from './outlook.ts';
import type { BandStatus } from './result.ts';

/** Head and base are compared on at least this many seeds before a miss is called inherited. */
export const blameRuns = 200;
/** The base's figure for a band that holds can wait for everything that might fail the check. */
const lastPriority = -1000;

export interface Trial {
  head: Tree;
  base?: Tree;
  /** Whether the base has this very band. Only then can a miss be inherited. */
  isUnchanged: boolean;
  /** The evidence that fails a band: the suite's edges over the false-alarm rate. */
  failEvidence: number;
  maxRuns: number;
  onLook?: (outlook: Outlook) => void;
}

/** A band at one look. */
interface Look {
  runs: number;
  head: Reading;
  /** Head minus base, on paired seeds. */
  change?: Sample;
  limits: Limit[];
}

interface Decision {
  status: BandStatus;
  /** The limit that is passed, or the nearest to failing of those that are not settled. */
  limit?: Limit;
}

export interface Settled extends Look, Decision {
  band: Band;
  base?: Reading;
  /** Why the base could not be played for this band. */
  baseFault?: Fault;
  /** For an undecided band: about how many runs would settle it. */
  needed?: number;
}

/** The most runs that a band may take, in whole units. */
export function mostRunsOf({ target, gauge }: Band, maxRuns: number): number {
  const units = target.runs ? Math.ceil(target.runs / gauge.unit) : Math.floor(maxRuns / gauge.unit);
  return Math.max(units * gauge.unit, gauge.least ?? gauge.unit);
}

/** Plays one band until it is decided. The result depends on the seeds alone, never on what else is being played. */
export async function settle(band: Band, trial: Trial): Promise<Settled> {
  const { target, gauge } = band;
  const base = new Base(band, trial);
  const most = mostRunsOf(band, trial.maxRuns);
  const isFixed = target.judge === 'estimate';
  const comparesWithBase = (target.maxDrop ?? target.maxRise) !== undefined;
  const schedule = isFixed ? [most] : looks(most, gauge.unit, [blameRuns, absoluteRuns, ripeRuns]);
  let priority = 0;
  let ahead: Map<number, Promise<Reading>> | undefined;
  for (const runs of schedule.filter((count) => count >= (gauge.least ?? 0))) {
    const head = await (ahead?.get(runs) ?? gauge.read(trial.head, runs, priority));
    refuseBareRates(band, head);
    const change = comparesWithBase ? await base.change(runs, priority) : undefined;
    const level = levelLimits(target, head.sample, most, head.kind === 'percentile');
    const look = { runs, head, change, limits: [...level, ...(change ? changeLimits(target, change) : [])] };
    const decision = await decide(band, look, base, trial, runs === most);
    const needed = neededRuns(look, trial.failEvidence);
    if (decision) {
      trial.onLook?.({ ...finished, baseRuns: Math.max(0, runs - base.runs) });
      await ownTurn();
      const figure = await base.read(runs, decision.status === 'holds' ? lastPriority : priority);
      const paired = change ?? (await base.change(runs, lastPriority));
      trial.onLook?.(finished);
      return { band, ...look, ...decision, needed, base: figure, change: paired, baseFault: base.fault };
    }
    priority = Math.max(...look.limits.map(lean), -100);
    const { exact, ripe, count } = head.sample;
    if (count > 0 && !exact && !ripe && !comparesWithBase) {
      // An approximate test decides nothing until it is ripe, so those runs can be played while these are judged.
      const certain = schedule.filter((each) => each > runs && each < ripeRuns + gauge.unit);
      ahead ??= readAhead(certain, (later) => gauge.read(trial.head, later, priority), base);
    }
    const likely = Math.min(most, Math.max(needed || 0, runs * 1.15));
    trial.onLook?.({ isSettled: false, headRuns: likely - runs, baseRuns: Math.max(0, likely - base.runs) });
  }
  throw new Error(`The last look at ${band.id} gave no decision.`);
}

/** Starts the head's readings at these looks. Any failure is met again when its turn comes. */
function readAhead(
  counts: number[],
  read: (runs: number) => Promise<Reading>,
  base: Base,
): Map<number, Promise<Reading>> {
  const ahead = new Map(counts.map((runs) => [runs, read(runs)]));
  // The base's are looked up once the head's are under way.
  const ofBase = Promise.race(ahead.values()).then(() => base.read(counts.at(-1)!, lastPriority));
  void Promise.allSettled([...ahead.values(), ofBase]);
  return ahead;
}

async function decide(
  band: Band,
  look: Look,
  base: Base,
  trial: Trial,
  isLast: boolean,
): Promise<Decision | undefined> {
  const { target } = band;
  const isFixed = target.judge === 'estimate';
  const isPast = (limit: Limit): boolean => (isFixed ? limit.margin.miss > 0 : isOutside(limit, trial.failEvidence));
  const isClear = (limit: Limit): boolean => (isFixed ? limit.margin.miss <= 0 : isInside(limit, isLast));
  const onChange = look.limits.filter((limit) => limit.sample === look.change);
  const outside = look.limits.find((limit) => !onChange.includes(limit) && isPast(limit));
  const slid = onChange.find(isPast);
  if (slid) return { status: 'broken', limit: outside ?? slid };
  if (outside) {
    if (!trial.isUnchanged || !trial.base) return { status: 'broken', limit: outside };
    if (look.runs < blameRuns && !isLast) return undefined;
    const before = await base.read(look.runs, 100);
    if (!before || !isNoFurtherOut(outside, before.sample)) return { status: 'broken', limit: outside };
    return isLast || onChange.every(isClear) ? { status: 'inherited', limit: outside } : undefined;
  }
  const open = look.limits.filter((limit) => !isClear(limit)).sort((a, b) => lean(b) - lean(a));
  if (open.length > 0 || Number.isNaN(look.head.sample.estimate)) {
    return isLast ? { status: 'undecided', limit: open[0] } : undefined;
  }
  // A band of maxDrop or maxRise alone has nothing to be judged by without a base.
  if (!look.change && (target.min ?? target.max) === undefined) return { status: 'undecided' };
  if (!target.accept) return { status: 'holds' };
  const own = levelLimits(
    { ...target, accept: undefined },
    look.head.sample,
    look.runs,
    look.head.kind === 'percentile',
  );
  const missed = own.find(({ margin }) => margin.miss > 0);
  if (own.every(isClear)) return { status: 'holds' };
  return missed || isLast ? { status: 'accepted', limit: missed } : undefined;
}

/** A percentile's miss is the share of runs past the edge, which stays the same however far past it they move. */
function isNoFurtherOut({ side, value, margin, sample }: Limit, base: Sample): boolean {
  return margin.miss <= base.against(side, value).miss + 1e-12 && missOf(sample.estimate, side, base.estimate) <= 0;
}

function neededRuns({ limits, runs }: Look, failEvidence: number): number {
  const growth = (limit: Limit): number => {
    const { count, ripe } = limit.sample;
    return Math.max(runsToSettle(limit, failEvidence), ripe ? 0 : ripeRuns) / count;
  };
  return runs * Math.max(1, ...limits.map(growth));
}

function refuseBareRates({ id, target, place }: Band, { kind, isShare }: Reading): void {
  const slips = kind === 'rate' ? rateSlips(target) : kind === 'difference' && isShare ? gapSlips(target) : [];
  if (slips.length > 0) throw new Fault(slips.map(([, what, fix]) => ({ ...place, message: `${id} ${what}.`, fix })));
}

/** The base as one band sees it. If it cannot be played, that band has no base, and the head is judged alone. */
class Base {
  fault?: Fault;
  /** The most that it has been measured on. */
  runs = 0;

  constructor(
    private readonly band: Band,
    private readonly trial: Trial,
  ) {}

  read(runs: number, priority: number): Promise<Reading | undefined> {
    return this.#attempt(runs, (base) => this.band.gauge.read(base, runs, priority));
  }

  change(runs: number, priority: number): Promise<Sample | undefined> {
    return this.#attempt(runs, async (base) => this.band.gauge.change?.(this.trial.head, base, runs, priority));
  }

  async #attempt<T>(runs: number, measure: (base: Tree) => Promise<T>): Promise<T | undefined> {
    if (!this.trial.base || this.fault) return undefined;
    try {
      const result = await measure(this.trial.base);
      this.runs = Math.max(this.runs, runs);
      return result;
    } catch (error) {
      if (!(error instanceof Fault) || error instanceof OutOfTime) throw error;
      this.fault = error;
      return undefined;
    }
  }
}
