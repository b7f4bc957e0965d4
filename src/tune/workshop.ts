import type { Band, Tree } from '../bands/band.ts';
import { BudgetSpent } from '../bands/budget-spent.ts';
import type { Judged } from '../bands/judge.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import type { Value } from '../tables/tree.ts';
import type { Influence } from './influence.ts';
import type { Round } from './result.ts';
import type { Setting } from './setting.ts';

export type Edits = readonly { address: string; value: Value }[];

/** All that tuning asks of the game. No edits means the tree under repair. */
export interface Workshop {
  base?: Tree;
  influence: Influence;
  maxRuns: number;
  /** The values that `--set` and picked redesigns have edited in every copy. */
  given: readonly { address: string; file: string; value: Value }[];
  copy(edits: Edits): Promise<Tree>;
  /** The bands that `check` would judge on that seed. */
  bandsOn(seed: number): Band[];
  /** A band for each entry, such that the Nash gap holds if they all do. */
  evenBandsOn(seed: number): Band[];
  /** As `check` would. */
  judge(bands: readonly Band[], tree: Tree): Promise<Judged[]>;
  /** Why `check` would fail on these edits for something other than a band. */
  objection(edits: Edits): Promise<string | undefined>;
  record(round: Omit<Round, 'round' | 'runs'>, setting: Setting, judged?: Judged[]): Promise<void>;
  remark(sentence: string): void;
}

export function isSpent(error: unknown): boolean {
  return error instanceof BudgetSpent || error instanceof OutOfTime;
}

/** The same band, which plays nothing more once the budget is spent. */
export function budgeted(band: Band, isOver: () => boolean): Band {
  const { gauge } = band;
  const read: typeof gauge.read = (...args) => (isOver() ? Promise.reject(new BudgetSpent()) : gauge.read(...args));
  return { ...band, gauge: { ...gauge, read } };
}
