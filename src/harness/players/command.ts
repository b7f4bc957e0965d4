import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { modeOf } from '../../config/sections/harness.ts';
import { Fault } from '../../shared/fault.ts';
import { counted } from '../../shared/figures.ts';
import { after, Child, describeEnding, type Site } from '../children/child.ts';
import type { Run } from '../game.ts';
import { type Failure, type Outcome, outcomeOf, type Player, timedOut } from './player.ts';
import { resultsIn } from './results.ts';
import { fill, wordsOf } from './template.ts';

const longestOutput = 32 * 2 ** 20;

export interface CommandSettings {
  command: string;
  output?: string;
  timeout: number;
  /** The tree's folder, which `output` must stay inside. */
  dir: string;
}

/** Plays by starting a script. A batch is of one fixture, and of one run unless the script takes {seeds}. */
export class CommandPlayer implements Player {
  readonly usable = true;

  constructor(
    private readonly settings: CommandSettings,
    private readonly site: Site,
  ) {}

  async play(runs: readonly Run[]): Promise<Outcome> {
    const whole = await this.start(runs, runs.length, this.settings.timeout);
    if (!whole.failure || runs.length === 1 || whole.located) return whole;
    // A script may hold its output back, so only smaller batches can show which seed is at fault.
    const suspect = Math.min(whole.printed, runs.length - 1);
    const cuts = suspect > 0 ? [suspect, suspect + 1] : [1, Math.ceil((runs.length + 1) / 2)];
    const metrics: Outcome['metrics'] = [];
    for (const part of [runs.slice(0, cuts[0]), runs.slice(cuts[0], cuts[1]), runs.slice(cuts[1])]) {
      if (part.length === 0) continue;
      const outcome = await this.play(part);
      metrics.push(...outcome.metrics);
      if (outcome.failure) return { metrics, failure: outcome.failure };
    }
    if (whole.late) return { metrics };
    const what = `${whole.failure.what} in a batch of ${runs.length} seeds, though not in smaller ones`;
    return { metrics: [], failure: { ...whole.failure, what } };
  }

  /** The one summary of `count` runs. */
  summarise({ fixture, seed }: Run, count: number): Promise<Outcome> {
    return this.start([{ fixture, seed }], count, this.settings.timeout * count);
  }

  async stop(): Promise<void> {}

  private async start(
    runs: readonly Run[],
    count: number,
    seconds: number,
  ): Promise<Outcome & { printed: number; late?: boolean; located?: boolean }> {
    const { command, output } = this.settings;
    const seeds = runs.map((run) => run.seed);
    const filled = (word: string): string => fill(word, runs[0]!.fixture, seeds, count);
    const words = wordsOf(command, this.site.env);
    const env = { ...this.site.env };
    for (let match; (match = /^(\w+)=(.*)$/s.exec(words[0] ?? '')); words.shift()) env[match[1]!] = filled(match[2]!);
    const file = output === undefined ? undefined : this.cleared(filled(output));

    let stdout = '';
    let late = false;
    let extensions = runs.length - 1;
    const onStdout = (text: string): void => {
      child.log(text);
      stdout += text;
      if (stdout.length > longestOutput * 2) stdout = stdout.slice(-longestOutput);
      if (/\}\s*\n/.test(text) && extensions-- > 0) timer.refresh();
    };
    const child = new Child(words.map(filled), { ...this.site, env }, { onStdout });
    const timer = after(seconds, () => {
      late = child.running;
      child.kill();
    });
    const ending = await child.ended;
    clearTimeout(timer);

    const written = file !== undefined && statSync(file, { throwIfNoEntry: false })?.isFile();
    const results = resultsIn(file === undefined ? stdout : written ? readFileSync(file, 'utf8') : '', seeds);
    const failed = (failure: Failure): Outcome & { printed: number; late: boolean } => ({
      metrics: [],
      failure: { ...failure, output: child.output },
      printed: results.length,
      late,
    });
    if (late) return failed(timedOut(seconds));
    if (ending.code !== 0) {
      const fix = ending.error
        ? 'Check harness.command and harness.cwd.'
        : 'A harness exits with 0 whoever wins. A script that judges by its exit code belongs under checks.';
      return failed({ what: describeEnding(ending), fix });
    }
    if (file !== undefined && !written) {
      return failed({
        what: `did not write ${output}`,
        fix: 'Check harness.output, which is relative to harness.cwd.',
      });
    }
    if (results.length !== runs.length) {
      const what = `${file ? 'wrote' : 'printed'} ${counted(results.length, 'JSON result')} for ${counted(runs.length, 'seed')}`;
      return failed({ what, fix: 'Give one JSON object for each run, such as {"won":true}.' });
    }
    // A summary of duels has shares in place of one winner.
    const { metrics, failure } = outcomeOf(results, modeOf(command) === 'runs' ? [] : runs);
    return { metrics, failure: failure && { ...failure, output: child.output }, printed: runs.length, located: true };
  }

  /** Makes way for the output file, so that an old one is never read. */
  private cleared(output: string): string {
    const file = resolve(this.site.cwd, output);
    if (!file.startsWith(this.settings.dir + sep) || statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Fault({
        message: `harness.output is ${output}, which is not a file inside the repository.`,
        fix: 'Have the script write to a relative path, so that runs side by side each get their own file.',
      });
    }
    rmSync(file, { force: true });
    mkdirSync(dirname(file), { recursive: true });
    return file;
  }
}
