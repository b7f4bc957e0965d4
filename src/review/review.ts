import { isDeepStrictEqual } from 'node:util';
import type { Locate } from '../config/loaded.ts';
import type { ReviewConfig } from '../config/sections/review.ts';
import { Fault, orFault, type Problem } from '../shared/fault.ts';
import type { Files } from '../shared/files.ts';
import type { Finding } from '../shared/finding.ts';
import type { Change } from '../tables/change.ts';
import type { Table } from '../tables/tree.ts';
import { addBaseFigures } from './base-figures.ts';
import { formerNames, holdersOf } from './causes.ts';
import { openSide } from './exports.ts';
import { Item, type Side } from './item.ts';
import type { Reviewed } from './observation.ts';
import { type ReviewPass, reviewPasses, type Task, tasksOf } from './plan.ts';
import type { ReviewResult } from './result.ts';
import { withTrends } from './trends.ts';

export { reviewFiles } from './exports.ts';

export interface ReviewInput {
  config: ReviewConfig;
  locate: Locate;
  head: { tables: readonly Table[]; files: Files };
  base?: { tables: readonly Table[]; files: Files; config: ReviewConfig };
  changes: readonly Change[];
  /** Whether a dangling reference or a cycle stops the later passes. Give it when the config's `rules` may demote one. */
  blocks?: (finding: Finding) => boolean;
}

export interface DesignReview {
  /** Absent when the config asks for no review. */
  result?: ReviewResult;
  findings: Finding[];
  passes: { name: ReviewPass; status: 'ran' | 'not-supplied' | 'skipped'; reason?: string }[];
  /** The passes whose inputs the change touched, in order. */
  touched: ReviewPass[];
  /** The head has a dangling reference or an unlock cycle that the base lacks. */
  structural: boolean;
  thresholds: Record<string, number | string>;
  formulas: Record<string, string>;
  notSupplied: string[];
}

interface Done {
  task: Task;
  item: Item;
  reviewed: Reviewed;
  findings: Finding[];
  touched: boolean;
}

function reviewTask(task: Task, input: ReviewInput, head: Side, base?: { side: Side; tasks: Task[] }): Done | Fault {
  const { config, locate, changes } = input;
  const item = new Item(task.path, head, config, locate);
  const reviewed = orFault(() => task.review(item));
  if (reviewed instanceof Fault) return reviewed;
  if (!base)
    return { task, item, reviewed, findings: reviewed.observations.map((seen) => seen.finding), touched: false };

  const former = base.tasks.find(({ path }) => isDeepStrictEqual(path, task.path));
  const oldItem = new Item(task.path, base.side, config, locate);
  // The curve's numbers stand in the config itself, so the base's own curve is what the head's is compared with.
  const outcome = orFault(() => (task.path[0] === 'curve' && former ? former : task).review(oldItem));
  const old = outcome instanceof Fault ? undefined : outcome;
  if (outcome instanceof Fault) {
    item.notSupplied.push(`a base for ${item.label()}, so its findings count as new (${outcome.message})`);
  }
  const summary = (side?: Reviewed): string =>
    JSON.stringify([side?.groups, side?.curves, side?.checks], (key, value: unknown) =>
      key === 'line' ? undefined : value,
    );
  const reads = new Set([...item.reads, ...oldItem.reads]);
  const touched =
    !isDeepStrictEqual(former?.settings, task.settings) ||
    changes.some((change) => holdersOf(change).some((address) => reads.has(address))) ||
    summary(reviewed) !== summary(old);
  addBaseFigures(reviewed, old);
  const findings = withTrends(
    reviewed.observations,
    old?.observations ?? [],
    changes,
    Object.values(item.formulas).join(' '),
  );
  return { task, item, reviewed, findings, touched };
}

function passesOf(tasks: Task[], done: Done[]): DesignReview['passes'] {
  return reviewPasses.map((name) => {
    const own = tasks.filter((task) => task.pass === name);
    if (own.length === 0) return { name, status: 'not-supplied' };
    if (own.every((task) => done.some((one) => one.task === task))) return { name, status: 'ran' };
    return { name, status: 'skipped', reason: 'a dangling reference or an unlock cycle must be fixed first' };
  });
}

/** Reviews the head's tables, and marks each finding against the same review of the base's. Rejects with a Fault. */
export async function reviewDesign(input: ReviewInput): Promise<DesignReview> {
  const { config, blocks = () => true } = input;
  const tasks = tasksOf(config);
  const head = { ...(await openSide(config, input.head)), formerNames: formerNames(input.changes) };
  const base = input.base && { side: await openSide(config, input.base), tasks: tasksOf(input.base.config) };

  const done: Done[] = [];
  const problems: Problem[] = [];
  const run = (structural: boolean): void => {
    for (const task of tasks.filter((one) => one.structural === structural)) {
      const outcome = reviewTask(task, input, head, base);
      if (outcome instanceof Fault) problems.push(...outcome.problems);
      else done.push(outcome);
    }
  };
  run(true);
  const structural = done.some(({ findings }) => findings.some((found) => found.severity === 'error' && blocks(found)));
  if (!structural) run(false);
  if (problems.length > 0)
    throw new Fault([...new Map(problems.map((problem) => [problem.message, problem])).values()]);

  const result: ReviewResult = {
    compared: base !== undefined,
    groups: done.flatMap(({ reviewed }) => reviewed.groups ?? []),
    curves: done.flatMap(({ reviewed }) => reviewed.curves ?? []),
    checks: done.flatMap(({ reviewed }) => reviewed.checks ?? []),
  };
  return {
    result: tasks.length > 0 ? result : undefined,
    findings: done.flatMap(({ findings }) => findings),
    passes: passesOf(tasks, done),
    touched: reviewPasses.filter((pass) => done.some(({ task, touched }) => touched && task.pass === pass)),
    structural,
    thresholds: Object.fromEntries(done.flatMap(({ item }) => Object.entries(item.thresholds))),
    formulas: Object.fromEntries(done.flatMap(({ item }) => Object.entries(item.formulas))),
    notSupplied: done.flatMap(({ item }) => item.notSupplied),
  };
}
