import { BudgetSpent } from '../bands/budget-spent.ts';
import { defaultBudget } from '../config/sections/tune.ts';
import { Fault } from '../shared/fault.ts';
import { counted } from '../shared/figures.ts';
import { didYouMean } from '../shared/suggest.ts';
import { effectsOf } from '../tune/effects.ts';
import { patchBetween } from '../tune/patch.ts';
import { checkCatalogue, tryRedesigns } from '../tune/redesign.ts';
import type { TuneResult } from '../tune/result.ts';
import { repairMost, survey } from '../tune/tuning.ts';
import { type Edits, isSpent, type Workshop } from '../tune/workshop.ts';
import { type HistoryOptions, openHistory } from './history.ts';
import type { CheckOptions, PlayOptions } from './options.ts';
import { type Project, withProject } from './project.ts';
import { readSides, type Sides } from './sides.ts';
import { withStage } from './stage.ts';
import { checkedSeed, idMatcher } from './suite.ts';
import { type Brief, type BriefOptions, readBrief } from './tuning/brief.ts';
import { Journal, type OnRound } from './tuning/journal.ts';
import { applyEdits, writeUp } from './tuning/patch.ts';
import { openWorkshop, withEdits } from './tuning/workshop.ts';

export type { TuneEdit, TuneResult, TuneStatus } from '../tune/result.ts';

export interface TuneOptions
  extends PlayOptions, BriefOptions, HistoryOptions, Pick<CheckOptions, 'base' | 'out' | 'extraStores'> {
  /** Repairs only the bands whose ids match. The others must still not break. */
  only?: string;
  /** The most runs to play. Those that come from the store are free. */
  budget?: number;
  maxMinutes?: number;
  /** Writes a confirmed repair to the working tree. */
  apply?: boolean;
  onRound?: OnRound;
}

interface Session {
  sides: Sides;
  brief: Brief;
  journal: Journal;
  options: TuneOptions;
}

/** Looks for the smallest change that brings the bands back. Rejects with a Fault if it cannot look. */
export function tune(options: TuneOptions = {}): Promise<TuneResult> {
  // The patch is made against the real files, so `set` is one of its edits and not a view of the tree.
  return withProject({ ...options, set: undefined }, async (project) => {
    const sides = await readSides(project, { base: options.base });
    const brief = await readBrief(sides, options);
    const budget = options.budget ?? sides.loaded.config.tune?.budget ?? defaultBudget;
    const method = { seed: checkedSeed(options.seed), knobs: brief.knobs.length, kept: brief.kept, budget };
    const journal = new Journal(blankResult(method), openHistory(project, options), options.onRound);
    await play(project, { sides, brief, journal, options });
    const { result } = journal;
    if (options.apply && result.edits.length > 0) {
      try {
        await applyEdits(project, sides, result.edits, options.config);
        result.applied = true;
      } catch (error) {
        // The repair took long to find, so it is still handed over.
        if (!(error instanceof Fault)) throw error;
        result.errors = error.problems;
      }
    }
    return journal.publish();
  });
}

function blankResult(method: Omit<TuneResult['method'], 'confirmations'>): TuneResult {
  return {
    ...{ schemaVersion: 1, status: 'running', errors: [], edits: [], patch: '', notes: '', applied: false },
    ...{ goals: [], before: [], after: [], resisting: [], redesigns: [], rounds: [], remarks: [], findings: [] },
    method: { ...method, confirmations: [] },
    runs: { played: 0, reused: 0 },
  };
}

function play(project: Project, session: Session): Promise<void> {
  const { sides, brief, journal, options } = session;
  const maxMinutes = options.maxMinutes ?? sides.loaded.config.tune?.maxMinutes;
  return withStage(project, sides, { ...options, maxMinutes }, async (stage) => {
    const { runner } = stage;
    const spent = (error: unknown): void => {
      if (!isSpent(error)) throw error;
      const { result } = journal;
      const what = error instanceof BudgetSpent ? `The budget of ${counted(result.method.budget, 'run')}` : 'The time';
      const isFound = result.status !== 'running';
      if (!isFound) result.status = 'budget-spent';
      const next = options.cache === false ? 'Raise it' : 'Run it again to go on from there';
      journal.remark(`${what} ran out${isFound ? ' before every effect and redesign was measured' : ''}. ${next}.`);
    };
    const work = async (): Promise<void> => {
      journal.restart();
      const record: Workshop['record'] = (round, setting, judged) =>
        journal.record(round, setting, runner.counts, judged);
      const input = { ...brief, ...journal.result.method, project, sides, stage, record, remark: journal.remark };
      // The search narrows the ranges of its knobs, and may have to start again.
      const own = { ...session, brief: { ...brief, knobs: structuredClone(brief.knobs) } };
      await openWorkshop(input)
        .then((shop) => search(shop, own))
        .catch(spent);
    };
    const findings = await runner.verified(work).then((verified) => verified.findings, spent);
    journal.result.findings = [...sides.findings.filter(({ severity }) => severity === 'error'), ...(findings ?? [])];
    journal.result.runs = { ...runner.counts };
  });
}

function checkBands(shop: Workshop, seed: number, only: string | undefined): void {
  const ids = shop.bandsOn(seed).map(({ id }) => id);
  if (ids.length === 0) {
    throw new Fault({ message: 'The config has no bands to tune for.', fix: 'Add playtests or an arena.' });
  }
  if (only !== undefined && !ids.some(idMatcher(only))) {
    throw new Fault({ message: `No band matches "${only}".`, fix: didYouMean(only, ids) });
  }
}

async function search(shop: Workshop, { sides, brief, journal, options }: Session): Promise<void> {
  const { result } = journal;
  const { seed } = result.method;
  const { only } = options;
  checkBands(shop, seed, only);
  checkCatalogue(sides.loaded, shop.influence.entries);
  const objection = brief.given.length > 0 ? await shop.objection([]) : undefined;
  if (objection !== undefined) {
    throw new Fault({ message: `The edits given would fail the check: ${objection}`, fix: 'Choose other values.' });
  }
  const surveyed = await survey(shop, seed, only === undefined ? undefined : idMatcher(only));
  result.goals = [...surveyed.goals];
  if (result.goals.length === 0 && brief.given.length === 0) return void (result.status = 'holds');
  if (brief.isDefault && !options.redesign && result.goals.length > 0) {
    const which =
      brief.knobs.length > 0 ? 'only the numbers that the change moved were tried' : 'nothing could be moved';
    journal.remark(`No knobs are named, so ${which}. Name some under "knobs" in the config, or with --knob.`);
  }

  const found = await repairMost(shop, surveyed, { ...brief, seed, onResister: (each) => result.resisting.push(each) });
  if (found) {
    await writeUp(sides, brief, found.setting, journal);
    result.method.confirmations = found.seeds;
  } else result.after = [];
  const isWhole = found && result.resisting.length === 0;
  const hasEdits = result.edits.length > 0;
  result.status = isWhole ? (hasEdits ? 'repaired' : 'holds') : hasEdits ? 'partial' : 'not-found';
  if (result.status === 'holds' && result.goals.length > 0) {
    journal.remark(`Out on seed ${seed}, but not on other seeds: ${result.goals.join(', ')}.`);
  }

  for await (const [address, effects] of effectsOf(
    shop,
    found?.setting ?? new Map(),
    surveyed.judged,
    surveyed.goals,
  )) {
    Object.assign(result.edits.find((edit) => edit.address === address) ?? {}, effects);
  }
  const patchOf = async (edits: Edits): Promise<string> =>
    patchBetween(brief.start.tables, (await withEdits(brief.start, edits)).tables);
  for (const { entry } of result.resisting) {
    if (entry === undefined) continue;
    result.redesigns.push(...(await tryRedesigns(shop, sides.loaded, entry, { survey: surveyed.judged, patchOf })));
  }
}
