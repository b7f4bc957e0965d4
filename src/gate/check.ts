import { isDeepStrictEqual } from 'node:util';
import { entryOf, isOfEntry } from '../bands/band.ts';
import { defaultSeed } from '../bands/seeds.ts';
import { samplingDefaults } from '../config/sections/bands.ts';
import { contradictions } from '../notes/outcomes.ts';
import type { Method, Report } from '../report/report.ts';
import { problemsOf } from '../shared/fault.ts';
import { commandLine } from '../shared/shell.ts';
import { Filling } from './filling.ts';
import type { CheckOptions } from './options.ts';
import { gamePasses } from './passes/games.ts';
import { noteSources, notesPass } from './passes/notes.ts';
import { reviewPass } from './passes/review.ts';
import { tablesPass } from './passes/tables.ts';
import { type Project, withProject } from './project.ts';
import { readSides, type Sides } from './sides.ts';
import { unseenFindings } from './unseen.ts';
import { rulingBy } from './verdict.ts';

/** The whole gate: the working tree against its base. It never rejects: a fault gives the verdict `error`. */
export function check(options: CheckOptions = {}): Promise<Report> {
  const filling = fillingFor(options);
  return filling.complete(() => withProject(options, (project) => runPasses(filling, project, options)));
}

/** `check`, for a caller that has the project open. */
export function checkProject(project: Project, options: CheckOptions): Promise<Report> {
  const filling = fillingFor(options);
  return filling.complete(() => runPasses(filling, project, options));
}

/** The report of a check that could not begin. */
export function unbegunCheck(options: CheckOptions, error: unknown): Report {
  return fillingFor(options).close(problemsOf(error));
}

function fillingFor(options: CheckOptions): Filling {
  const filling = new Filling('check');
  const { method } = filling.report;
  // Known at once, so that a what-if or a shard that ends early is still not taken for the configured check.
  method.whatIf = departures(options);
  method.shard = options.shard && `${options.shard.index}/${options.shard.count}`;
  return filling;
}

async function runPasses(filling: Filling, project: Project, options: CheckOptions): Promise<void> {
  const { report } = filling;
  const { repo } = project;
  report.method.config = project.loaded.file;
  options.onProgress?.({ stage: 'Reading the tables' });
  const sides = await readSides(project, options);
  const { head, base, loaded } = sides;
  const { config } = loaded;
  Object.assign(report.method, methodOf(project, sides, options));
  filling.ruling = rulingBy(config.rules, head.tables);
  filling.add([...sides.findings, ...(await unseenFindings(project, sides))]);
  filling.outcome('targets', 'ran');
  if (base && !isDeepStrictEqual(base.loaded?.config, project.loaded.config)) filling.touch('targets');

  const history = repo && base && ((file: string) => repo.history(base.commit, file));
  const before = base ?? (options.oldTables ? head : undefined);
  const diff = await tablesPass(filling, head, before, { files: head.snapshot, history });
  if (!diff) return;
  const { changes } = diff;
  if (options.shard) {
    await gamePasses(filling, { project, sides, changes, options });
    // They would fail every shard as well as the final job.
    report.findings = [];
    return;
  }
  const isPartial = options.pullRequest === 'unavailable' && config.notes?.pullRequest !== false;
  const claims = notesPass(filling, diff, await noteSources(project, sides, options), config.notes, isPartial);
  if (!(await reviewPass(filling, sides, changes))) return;
  await gamePasses(filling, { project, sides, changes, options });

  const outcomes = report.bands.flatMap((band) =>
    band.change && isOfEntry(band) ? [{ entry: entryOf(band), change: band.change }] : [],
  );
  filling.add(contradictions(claims, outcomes));
}

function departures({ seed, only, maxRuns, set = [] }: CheckOptions, usualRuns?: number): string[] {
  return [
    ...(seed !== undefined && seed !== defaultSeed ? [`seed ${seed}`] : []),
    ...(only !== undefined ? [`only ${only}`] : []),
    ...(maxRuns !== undefined && maxRuns !== usualRuns ? [`at most ${maxRuns} runs`] : []),
    ...set.map((assignment) => `${assignment} on a copy`),
  ];
}

function methodOf(project: Project, { base, loaded }: Sides, options: CheckOptions): Partial<Method> {
  const { repo, workingTree, args } = project;
  const flag = (name: string, value: string | number | undefined): string[] =>
    value === undefined ? [] : [name, String(value)];
  return {
    base: base && { ref: base.ref, commit: base.commit },
    head: { ref: repo?.head.ref ?? '.', commit: repo?.head.commit, uncommitted: workingTree.uncommitted },
    seed: options.seed ?? defaultSeed,
    whatIf: departures(options, loaded.config.sampling?.maxRuns ?? samplingDefaults.maxRuns),
    replay: commandLine([
      ...['balance-gate', 'check', ...(base ? ['--base', base.commit.slice(0, 12)] : ['--no-base']), ...args],
      ...flag('--notes', options.notes),
      ...flag('--only', options.only),
      ...flag('--max-runs', options.maxRuns),
      ...flag('--seed', options.seed ?? defaultSeed),
    ]),
  };
}
