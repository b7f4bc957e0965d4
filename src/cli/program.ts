import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { failureReport } from '../gate/failure.ts';
import { reportFiles, tuneFiles } from '../report/file-names.ts';
import { blocksToText, problemBlocks } from '../report/render.ts';
import type { CommandName } from '../report/report.ts';
import { problemsOf, type Problem } from '../shared/fault.ts';
import { addCheck } from './commands/check.ts';
import { addDiff } from './commands/diff.ts';
import { addNotes } from './commands/notes.ts';
import { addRun } from './commands/run.ts';
import { addSet } from './commands/set.ts';
import { addCalibrate } from './commands/calibrate.ts';
import { addInit } from './commands/init.ts';
import { addSearch } from './commands/search.ts';
import { addTune } from './commands/tune.ts';
import { examples, reportFormats } from './flags.ts';
import { couldNotJudge, printReport, textOptions, type ReportFormat, type Terminal } from './output.ts';

const commands = [addCheck, addDiff, addRun, addSet, addNotes, addCalibrate, addInit, addSearch, addTune];

export function programFor(terminal: Terminal): Command {
  const program = new Command('balance-gate')
    .description("Diffs a game's balance tables, replays its playtests and holds the patch notes against the diff.")
    .version(manifest.version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => terminal.stdout.write(text),
      writeErr: (text) => terminal.stderr.write(text),
      // A usage error is printed like any other, in the format asked for.
      outputError: () => undefined,
    })
    .addHelpText('after', examples(['Judge the working tree against the default branch', 'check']))
    .addHelpText('after', '\nExit codes: 0 pass or warn, 1 fail, 2 could not judge.');
  for (const add of commands) add(program, terminal);
  return program;
}

/** Read straight from the arguments, because it must be known even when they do not parse. */
function valueOf(flag: string, args: readonly string[]): string | undefined {
  const words = args.flatMap((word) => (word.startsWith(`${flag}=`) ? [flag, word.slice(flag.length + 1)] : word));
  return words.findLast((_, index) => words[index - 1] === flag);
}

function formatAskedFor(args: readonly string[]): ReportFormat {
  return reportFormats.find((format) => format === valueOf('--format', args)) ?? 'text';
}

/** A command that is killed or refused must not leave the last one's green report to be read as its own. */
function removeOldOutput(args: readonly string[], cwd: string): void {
  const out = valueOf('--out', args);
  const names = args[0] === 'tune' ? tuneFiles : ['check', 'diff'].includes(args[0] ?? '') ? reportFiles : [];
  if (!out || args.includes('--help') || args.includes('-h')) return;
  const inputs = args.map((word) => resolve(cwd, word.replace(/^--[\w-]+=/, '')));
  for (const path of names.map((name) => resolve(cwd, out, name)).filter((each) => !inputs.includes(each))) {
    try {
      rmSync(path);
    } catch {
      // There is none, or the folder cannot be written to, which the command itself reports.
    }
  }
}

function usageProblem({ message, code }: CommanderError, command: Command | undefined): Problem {
  const [first = '', suggestion] = message.replace(/^error: /, '').split(/\n\((?=Did you mean)/);
  const cause = code === 'commander.help' ? 'no command was given' : first;
  const help = `See balance-gate ${command ? `${command.name()} ` : ''}--help.`;
  return {
    message: cause.charAt(0).toUpperCase() + cause.slice(1).replace(/(?<![.?])$/, '.'),
    fix: suggestion ? `${suggestion.slice(0, -1)} ${help}` : help,
  };
}

/** Runs one command line, and returns its exit code. */
export async function runCli(args: readonly string[], terminal: Terminal): Promise<number> {
  const program = programFor(terminal);
  removeOldOutput(args, terminal.cwd);
  try {
    await program.parseAsync(args, { from: 'user' });
    return terminal.exitCode ?? 0;
  } catch (error) {
    const format = formatAskedFor(args);
    const command = program.commands.find((candidate) => candidate.name() === args[0]);
    const usage = error instanceof CommanderError;
    if (usage && error.exitCode === 0) return 0;
    if (usage && error.code === 'commander.help' && format === 'text') return couldNotJudge;
    const problems = usage ? [usageProblem(error, command)] : problemsOf(error);
    const name = command?.name() as CommandName | undefined;
    if (format !== 'text') printReport(terminal, failureReport(problems, name), { format });
    else terminal.stderr.write(blocksToText(problemBlocks(problems), textOptions(terminal.stderr, terminal.env)));
    return couldNotJudge;
  }
}
