import { isDeepStrictEqual } from 'node:util';
import { costsOf } from '../../adopt/calibrate/costs.ts';
import { pasted } from '../../adopt/calibrate/pasted.ts';
import type { Proposal } from '../../adopt/calibrate/proposals.ts';
import type { Calibration, SubjectProfile } from '../../adopt/calibrate/result.ts';
import { tallied } from '../../adopt/calibrate/tallied.ts';
import type { Band, Tree } from '../../bands/band.ts';
import { judge } from '../../bands/judge.ts';
import { type LoadedConfig, readConfig } from '../../config/load.ts';
import type { Stage } from '../stage.ts';
import { planSuite } from '../suite.ts';

interface Trial {
  loaded: LoadedConfig;
  /** The config as it is written. */
  text: string;
  stage: Stage;
  head: Tree;
  subjects: readonly SubjectProfile[];
  /** How many of each were surveyed. */
  runs: number;
  jobs: number;
  seed?: number;
}

/** Judges the config as it would be once pasted, and withdraws any proposed band that does not hold. */
export async function tryProposals(
  proposals: readonly Proposal[],
  trial: Trial,
): Promise<Pick<Calibration, 'bands' | 'cost' | 'proposal' | 'remarks'>> {
  const { loaded, stage, head, seed } = trial;
  const { whole, ...proposal } = pasted({ ...loaded, text: trial.text }, proposals);
  const proposed = proposals.length > 0 ? readConfig(loaded.file, Buffer.from(whole)) : loaded;
  const suite = planSuite(proposed, head.tables, { seed });
  const { tree, runsBySubject } = tallied({ ...head, config: proposed.config });
  stage.ticker.enter('Judging the bands', suite.bands);
  // With the head as its own base, maxDrop and maxRise cost what they do for a change that alters no run.
  const { bands } = await judge(suite.bands, { ...suite, head: tree, base: tree, onLook: stage.ticker.onLook });

  // Each proposal has a line of its own.
  const sourceOf = (band: Band): Proposal | undefined =>
    proposals.find(({ path }) => isDeepStrictEqual(proposed.locate(...path), band.place));
  const unsettled = bands.filter(({ settled }) => settled.status !== 'holds' && sourceOf(settled.band));
  if (unsettled.length > 0) {
    const withdrawn = new Set(unsettled.map(({ settled }) => sourceOf(settled.band)));
    const rest = await tryProposals(
      proposals.filter((each) => !withdrawn.has(each)),
      trial,
    );
    const ids = unsettled.map(({ result }) => result.id).join(', ');
    return {
      ...rest,
      remarks: [`No band is proposed for ${ids}: the runs allowed do not settle one.`, ...rest.remarks],
    };
  }
  const isProposed = ({ settled }: (typeof bands)[number]): boolean => sourceOf(settled.band) !== undefined;
  const costs = costsOf(bands, { ...trial, ...suite, runsBySubject, isProposed });
  // The judge stops as early as it can, so the runs that were surveyed often give the better figure.
  for (const [at, { settled }] of bands.entries()) {
    const { gauge, target } = settled.band;
    const runs = Math.ceil(trial.runs / gauge.unit) * gauge.unit;
    if (runs <= settled.runs || target.judge === 'estimate') continue;
    const { estimate } = (await gauge.read(head, runs)).sample;
    costs.bands[at]!.estimate = Number.isNaN(estimate) ? null : estimate;
  }
  return { ...costs, proposal: proposals.length > 0 ? proposal : undefined, remarks: [] };
}
