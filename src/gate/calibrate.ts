import { availableParallelism } from 'node:os';
import { proposeBands } from '../adopt/calibrate/proposals.ts';
import { takesBatches } from '../adopt/calibrate/rehearsal.ts';
import { metricRemarks } from '../adopt/calibrate/remarks.ts';
import type { Calibration } from '../adopt/calibrate/result.ts';
import { proposeRoster } from '../adopt/calibrate/roster-proposals.ts';
import { seedWarnings, summaries, survey, type Surveyed } from '../adopt/calibrate/survey.ts';
import { isOfRoster } from '../bands/band.ts';
import { printsSummaries } from '../bands/planning.ts';
import { blameRuns } from '../bands/blame.ts';
import { arenaDefaults } from '../config/sections/arena.ts';
import { samplingDefaults } from '../config/sections/bands.ts';
import { OutOfTime } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import { ripeRuns } from '../stats/unbounded.ts';
import { type Probed, probeHarness } from './calibration/probes.ts';
import { firstScenario, subjectsOf } from './subjects.ts';
import { tryProposals } from './calibration/trial.ts';
import type { PlayOptions } from './options.ts';
import { readNamed } from './paths.ts';
import { type Project, withProject } from './project.ts';
import { readSides } from './sides.ts';
import { type Stage, withStage } from './stage.ts';
import { planSuite } from './suite.ts';
import { hasHarness } from './trees.ts';
import { readable } from './version.ts';

export interface CalibrateOptions extends Omit<PlayOptions, 'cache'> {
  /** For each scenario and arena entry. Default: 400, or fewer for a slow game. */
  runs?: number;
}

/** The time that the default number of runs may take. */
const surveyMinutes = 5;
/** On fewer, no miss however large gives the evidence to fail a band. */
const leastRuns = 30;

const summaryRemark =
  'No band is proposed: a summary has no single runs to test, so nothing would keep a harmless change from failing. Give the command {seeds}, and print one result for each. Bands that you write on a summary are judged in fixed mode.';

/** Measures the game, tries the harness for faults and proposes bands. It stores no run and writes no file. */
export function calibrate(options: CalibrateOptions): Promise<Calibration> {
  return withProject(options, (project) => measure(project, options));
}

async function measure(project: Project, options: CalibrateOptions): Promise<Calibration> {
  const { jobs = availableParallelism(), seed } = options;
  const sides = await readSides(project, { set: options.set, base: false });
  const { loaded } = sides;
  const { config } = loaded;
  if (!hasHarness(config)) {
    const fix =
      'Give "harness" one of module, process and command. `balance-gate init --language NAME` writes a starter.';
    throw new Fault({ file: loaded.file, message: 'There is no harness to play the game.', fix });
  }
  const { tables } = readable(sides.head);
  const subjects = subjectsOf(loaded, tables, seed);
  const onStage = <T>(jobs: number, work: (stage: Stage) => Promise<T>): Promise<T> =>
    withStage(project, sides, { ...options, jobs, cache: false }, work);
  const probe = (stage: Stage): Promise<Probed> =>
    probeHarness(sides, stage, subjects).catch((error: unknown) => {
      throw config.playtests || config.arena ? error : ofFirstScenario(error);
    });

  return onStage(jobs, async (stage) => {
    // On the same stage, the tree that was set up for the probes serves the survey too.
    const probed = await (takesBatches(config) && jobs > 1 ? onStage(1, probe) : probe(stage));
    const everyEntry = config.arena?.roster && { ...config, arena: { ...config.arena, ...arenaDefaults } };
    const roster = everyEntry
      ? planSuite({ ...loaded, config: everyEntry }, tables, { seed }).bands.filter(isOfRoster)
      : [];
    const shares = (subjects.length + roster.length / 2) * (printsSummaries(config) ? summaries : 1);
    const affordable = Math.max(
      leastRuns,
      Math.floor((surveyMinutes * 60_000 * jobs) / probed.msPerRun / shares / 10) * 10,
    );
    const maxRuns = config.sampling?.maxRuns ?? samplingDefaults.maxRuns;
    const runs = options.runs ?? Math.max(leastRuns, Math.min(ripeRuns, maxRuns, affordable));
    const fewRuns = runs < blameRuns ? Math.max(runs, leastRuns) : undefined;

    const head = stage.treeOf(sides.head, 'head');
    const surveyed: Surveyed[] = [];
    for (const subject of subjects) {
      stage.ticker.enter(`Measuring ${subject.label}`);
      surveyed.push(await survey(head, subject, { runs, jobs, unsound: probed.unsound }));
    }
    const proposals = [
      ...proposeBands(config, surveyed, fewRuns),
      ...(config.arena?.roster ? await proposeRoster(config.arena, roster, head, { runs, fewRuns }) : []),
    ];
    const text = new TextDecoder().decode(await readNamed(project.root, loaded.file, 'config'));
    const tried = await tryProposals(proposals, { loaded, text, stage, head, subjects: surveyed, runs, jobs, seed });
    const remarks = [
      fewRuns &&
        tried.proposal &&
        `Each band plays at most ${fewRuns} runs, so it is wide. More --runs gives narrower bands.`,
      printsSummaries(config) && summaryRemark,
    ].filter((remark) => typeof remark === 'string');
    return {
      config: loaded.file,
      jobs,
      subjects: surveyed.map(({ label, runs, msPerRun, metrics }) => ({ label, runs, msPerRun, metrics })),
      ...tried,
      tables: probed.tables,
      warnings: [...seedWarnings(surveyed), ...probed.warnings],
      remarks: [...metricRemarks(surveyed), ...remarks, ...tried.remarks],
    };
  });
}

/** `balance-gate run` does not know a scenario that the config lacks. */
function ofFirstScenario(error: unknown): unknown {
  if (!(error instanceof Fault) || error instanceof OutOfTime) return error;
  const fix = `The config has no playtests, so "${firstScenario}" was played, with no params. Make the harness play it, or name the game's scenarios, as in playtests: { easy: {}, hard: { params: { level: 3 } } }, or add an arena. They need no bands yet.`;
  return new Fault(
    error.problems.map((problem) => (problem.replay ? { ...problem, fix, replay: undefined } : problem)),
  );
}
