import { isDeepStrictEqual } from 'node:util';
import type { Band, Tree } from '../../bands/band.ts';
import { printsSummaries } from '../../bands/planning.ts';
import { harnessRules } from '../../config/sections/harness.ts';
import { OutOfTime } from '../../harness/out-of-time.ts';
import { type Finding, findingsOf } from '../../shared/finding.ts';
import type { Change } from '../../tables/change.ts';
import type { CheckOptions } from '../options.ts';
import type { Sides } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { planSuite } from '../suite.ts';
import { explain, type Explanation, unexplained } from './explain.ts';
import { play, type Played, type Trees } from './play.ts';

/** The verdict and its causes, with the runs that declarations let them reuse put to the test. */
export async function playVerified(
  sides: Sides,
  stage: Stage,
  trees: Trees,
  changes: Change[],
  options: CheckOptions,
): Promise<{ played: Played; explanation?: Explanation; findings: Finding[] }> {
  const { head, base } = trees;
  const playAll = (): Promise<Played> => play(sides, stage, trees, options);
  // Verified by itself, so that time which runs out in the search for causes cannot alter the verdict.
  const { result: first, findings } = await stage.runner.verified(playAll);
  if (!sides.base || !base) return { played: first, findings };
  const both = { ...sides, base: sides.base };
  const explained = async (played: Played): Promise<{ played: Played; explanation: Explanation }> => {
    const isWhole = options.only === undefined;
    return { played, explanation: await explain(both, stage, { head, base }, { played, changes, isWhole }) };
  };

  const misled = await falselyInherited(first, sides, [head, base], options);
  if (misled) return { ...(await explained(await playAll())), findings: [...findings, falseReuse(misled)] };

  let attempts = 0;
  try {
    // A second attempt means that a copy failed its replay, and the verdict may have relied on that declaration too.
    const second = await stage.runner.verified(async () => explained(attempts++ === 0 ? first : await playAll()));
    return { ...second.result, findings: second.findings };
  } catch (error) {
    if (!(error instanceof OutOfTime) || attempts > 1) throw error;
    return { played: first, explanation: unexplained(first), findings };
  }
}

/**
 * A base that is lent the head's runs is always "no better", and a sample of replays can miss a rare event. So the
 * runs of an inherited band are asked for again outside `verified`, where each tree gives only its own.
 */
async function falselyInherited(
  { bands }: Played,
  { loaded, head }: Sides,
  trees: Tree[],
  options: CheckOptions,
): Promise<Band | undefined> {
  const inherited = bands.map(({ settled }) => settled).filter(({ status }) => status === 'inherited');
  if (inherited.length === 0 || loaded.config.harness?.seeded === false || printsSummaries(loaded.config)) return;
  const fresh = new Map(planSuite(loaded, head.tables, options).bands.map((band) => [band.id, band]));
  for (const { band, runs } of inherited) {
    const [reused, own] = await Promise.all(
      [band, fresh.get(band.id)!].map(({ gauge }) => Promise.all(trees.map((tree) => gauge.traces(tree, runs)))),
    );
    if (!isDeepStrictEqual(reused, own)) return band;
  }
  return undefined;
}

function falseReuse({ subject, place }: Band): Finding {
  return findingsOf(harnessRules)('harness/false-reuse', {
    subject,
    message:
      `Runs of ${subject} were reused because of a declaration, but went otherwise when replayed. ` +
      'That reuse is void, and the verdict rests on runs that were played.',
    fix: 'Correct "uses" or arena.independent to cover every value that the runs read.',
    ...place,
  });
}
