import { figureOf } from '../bands/describe.ts';
import type { Judged } from '../bands/judge.ts';
import { edgesOf } from '../bands/limits.ts';
import type { LoadedConfig } from '../config/load.ts';
import type { CandidateConfig } from '../config/sections/tune.ts';
import { attempt } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import { didYouMean } from '../shared/suggest.ts';
import type { Table } from '../tables/tree.ts';
import { isOut } from './confirm.ts';
import { entryOf } from './influence.ts';
import { loreObjection } from './lore.ts';
import type { Redesign } from './result.ts';
import { wholeRuns } from './standing.ts';
import type { Edits, Workshop } from './workshop.ts';

/** Every candidate is ranked on at least this many duels. */
const rankingRuns = 1000;

const editsIn = ({ set }: CandidateConfig): Edits =>
  Object.entries(set).map(([address, value]) => ({ address, value }));

/** The edits of the candidates that a person picked by name. */
export function pickedEdits(
  { config, locate }: LoadedConfig,
  tables: readonly Table[],
  names: readonly string[],
): Edits {
  const candidates = new Map(Object.entries(config.redesign?.candidates ?? {}));
  return names.flatMap((name) => {
    const candidate = candidates.get(name);
    if (!candidate) {
      const fix = candidates.size > 0 ? didYouMean(name, candidates.keys()) : 'Add it under redesign.candidates.';
      throw new Fault({ ...locate('redesign'), message: `The catalogue has no redesign "${name}".`, fix });
    }
    const objection = loreObjection(config, tables, candidate);
    if (objection === undefined) return editsIn(candidate);
    const place = locate('redesign', 'candidates', name, 'quote');
    throw new Fault({
      ...place,
      message: `The redesign "${name}" is rejected. ${objection}`,
      fix: 'Correct the quote.',
    });
  });
}

export function checkCatalogue({ config, locate }: LoadedConfig, entries: readonly string[]): void {
  for (const [name, { entry }] of Object.entries(config.redesign?.candidates ?? {})) {
    if (entries.includes(entry)) continue;
    const message = `The redesign "${name}" is for "${entry}", which is not in the roster.`;
    throw new Fault({ ...locate('redesign', 'candidates', name, 'entry'), message, fix: didYouMean(entry, entries) });
  }
}

interface Trial {
  survey: readonly Judged[];
  patchOf(edits: Edits): Promise<string>;
}

async function measured(
  shop: Workshop,
  trial: Trial,
  candidate: CandidateConfig,
): Promise<Partial<Redesign> & { distance?: number }> {
  const edits = editsIn(candidate);
  const [tree, patch] = [await shop.copy(edits), await trial.patchOf(edits)];
  const objection = await shop.objection(edits);
  if (objection !== undefined) return { patch, reason: `It would fail the check: ${objection}` };
  const judged = await shop.judge(
    trial.survey.map(({ settled }) => settled.band),
    tree,
  );
  const own = judged.find(({ settled }) => entryOf(settled.band) === candidate.entry);
  if (!own) return { patch, reason: `${candidate.entry} has no band of its own to be ranked by.` };
  const { band, runs } = own.settled;
  const figure = figureOf(
    (await band.gauge.read(tree, wholeRuns(band, Math.max(runs, rankingRuns), shop.maxRuns))).sample,
  );
  const { min = 0.5, max = 0.5 } = edgesOf(band.target);
  return {
    status: 'measured',
    patch,
    result: { ...own.result, ...figure },
    breaks: judged.filter((each, at) => isOut(each) && !isOut(trial.survey[at]!)).map(({ result }) => result.id),
    distance: Math.abs(figure.estimate - (min + max) / 2),
  };
}

/** Tries an entry's candidates, each alone. Best first: those that bring it back, break least, and land nearest its middle. */
export async function tryRedesigns(
  shop: Workshop,
  { config }: LoadedConfig,
  entry: string,
  trial: Trial,
): Promise<Redesign[]> {
  const { tables } = await shop.copy([]);
  const tried: (Redesign & { distance?: number })[] = [];
  for (const [name, candidate] of Object.entries(config.redesign?.candidates ?? {})) {
    if (candidate.entry !== entry) continue;
    const reason = loreObjection(config, tables, candidate);
    const outcome = reason === undefined ? await attempt(() => measured(shop, trial, candidate)) : { reason };
    const { kind, quote } = candidate;
    const found =
      outcome instanceof Fault ? { reason: `It cannot be played. ${outcome.problems[0]?.message}` } : outcome;
    tried.push({ name, entry, kind, quote, status: 'rejected', breaks: [], patch: '', ...found });
  }
  const score = ({ result, breaks, distance = 0 }: (typeof tried)[number]): number =>
    !result ? 1e9 : ['holds', 'accepted'].includes(result.status) ? breaks.length + distance : 1e6 + distance;
  return tried
    .sort((a, b) => score(a) - score(b))
    .map((each, at) => ({ ...each, distance: undefined, rank: each.result && at + 1 }));
}
