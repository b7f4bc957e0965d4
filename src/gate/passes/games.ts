import { isDeepStrictEqual } from 'node:util';
import { blameRuns } from '../../bands/blame.ts';
import { confidence } from '../../bands/describe.ts';
import { absoluteRuns, passEvidence } from '../../bands/limits.ts';
import { acceptedOrNot } from '../../bands/uncompared.ts';
import { causesOf } from '../../causes/result.ts';
import type { Config } from '../../config/schema.ts';
import { statedBands } from '../../config/targets.ts';
import type { PassName } from '../../report/report.ts';
import { Fault } from '../../shared/fault.ts';
import { ripeRuns } from '../../stats/unbounded.ts';
import type { Change } from '../../tables/change.ts';
import type { Filling } from '../filling.ts';
import { changedInputs, editedScripts, notInputs } from '../inputs.ts';
import type { CheckOptions } from '../options.ts';
import type { Project } from '../project.ts';
import { proveTrees } from '../proof.ts';
import type { Sides } from '../sides.ts';
import { withStage } from '../stage.ts';
import { openTrees } from '../trees.ts';
import { yardstickFindings } from '../yardsticks.ts';
import type { Explanation } from './explain.ts';
import type { Played } from './play.ts';
import { fillShard } from './shard.ts';
import { playVerified } from './verified.ts';
import { warmStore } from './warm.ts';

type GamePass = Extract<PassName, 'arena' | 'playtests' | 'checks'>;

const passOf = (id: string): GamePass =>
  id.startsWith('arena/') ? 'arena' : id.startsWith('checks/') ? 'checks' : 'playtests';

/** The passes that run the game's own code: the arena, the playtests and the team's checks. */
export async function gamePasses(
  filling: Filling,
  { project, sides, changes, options }: { project: Project; sides: Sides; changes: Change[]; options: CheckOptions },
): Promise<void> {
  const { report } = filling;
  const { base, loaded } = sides;
  const { config } = loaded;
  const asked = new Set(statedBands(config).map(({ id }) => passOf(id)));
  if (Object.keys(config.checks ?? {}).length > 0) asked.add('checks');
  for (const name of ['arena', 'playtests', 'checks'] as const)
    if (!asked.has(name)) filling.outcome(name, 'not-supplied');
  if (asked.size === 0 && options.only === undefined) return;

  const { module, process, command, setup, build } = config.harness ?? {};
  const inputs = [
    ...changedInputs(sides, notInputs(project, sides, options)),
    ...editedScripts(sides, [module, process, command, setup, build, ...Object.values(config.checks ?? {})]),
  ];
  if (inputs.length > 0) filling.touch(...asked);
  if (options.skipUntouched && inputs.length === 0 && isDeepStrictEqual(base?.loaded?.config, config)) {
    filling.skipReason = 'the change touches nothing that a run depends on';
    return;
  }
  filling.add(await yardstickFindings(sides, [...new Set(inputs)]));

  await withStage(project, sides, options, async (stage) => {
    let unstored: string | undefined;
    try {
      const opened = openTrees(project, sides, stage);
      const plays = asked.has('arena') || asked.has('playtests');
      // The proof, and looking up a roster's stored duels, take long enough for the game to load meanwhile.
      const warming = config.arena?.roster && !options.only && !options.shard ? opened.head.game.warmUp() : undefined;
      const proving = { ...options, isForLater: options.replayAll };
      const proof = plays ? await proveTrees(project, sides, stage, opened, proving).finally(() => warming) : {};
      const trees = { ...opened, baseFault: proof.baseFault };
      unstored = stage.storesRuns ? proof.unstored : undefined;
      const { shard } = options;
      if (shard) {
        await stage.runner.verified(() => fillShard(sides, stage, trees, options, shard));
        filling.skipReason = 'a shard only fills the run store';
        return;
      }
      const { played, explanation, findings } = await playVerified(sides, stage, trees, changes, options);
      filling.add(findings);
      filling.skipReason = 'the filter leaves it out';
      record(filling, played, explanation, config);
      if (options.replayAll && options.cache !== false) await warmStore(stage, trees.head, played);
    } finally {
      report.runs = { ...stage.runner.counts, ...(unstored && { missed: unstored }) };
    }
  });
}

function record(filling: Filling, played: Played, explanation: Explanation | undefined, config: Config): void {
  const { report } = filling;
  const { suite, diagnosis } = played;
  report.bands = played.bands.map(({ result }) => result);
  report.checks = played.checks;
  report.arena = diagnosis?.result;
  report.diagnoses = explanation?.diagnoses ?? [];
  report.reach = explanation?.reach ?? [];
  for (const result of [...report.bands, ...report.checks]) {
    filling.outcome(passOf(result.id), 'ran');
    result.causes = causesOf(report.diagnoses, result.id);
  }
  const accepted = acceptedOrNot(played.uncompared, config);
  filling.add([...played.findings, ...accepted.findings, ...(explanation?.findings ?? [])]);
  if (report.bands.length > 0) {
    Object.assign(report.method, { seed: suite.seed, falseAlarm: suite.falseAlarm, confidence });
    Object.assign(report.method.thresholds, {
      'sampling.maxRuns': suite.maxRuns,
      'evidence to fail a band': Math.round(suite.failEvidence),
      'evidence to pass a band': passEvidence,
      'runs before a miss is inherited': blameRuns,
      'runs for an edge of 0% or 100%': absoluteRuns,
      'runs for a mean with no range': ripeRuns,
      ...diagnosis?.thresholds,
    });
  }
  // A change that is known to break one band fails, even if another could not be judged.
  const fails = report.findings.some(({ rule, severity }) => rule.endsWith('/broken') && severity === 'error');
  const problems = [...played.unjudged, ...accepted.problems];
  if (problems.length > 0 && !fails) throw new Fault(problems);
}
