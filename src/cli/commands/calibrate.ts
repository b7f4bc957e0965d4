import type { Command } from 'commander';
import { calibrationBlocks } from '../../report/adopt/calibrate.ts';
import * as flag from '../flags.ts';
import { printResult, withProgress, type Format, type Terminal } from '../output.ts';

export function addCalibrate(program: Command, terminal: Terminal): void {
  const command = program
    .command('calibrate')
    .summary('measure the game and propose bands')
    .description(
      "Plays the harness, lists its metrics, and proposes bands around today's results, with what each costs and catches. It warns of a harness that cannot be trusted. It writes nothing, and never uses the run store.",
    )
    .option(
      '--runs <n>',
      'for each scenario and arena entry (default: 400, or fewer for a slow game)',
      flag.wholeNumber(2, 100_000),
    );
  for (const option of [...flag.playFlags(), flag.setFlag(), flag.configFlag(), flag.formatFlag()]) {
    // Taken, so that one set of flags serves every command that plays.
    command.addOption(option.hideHelp(option.flags.includes('cache')));
  }
  command
    .addHelpText(
      'after',
      flag.examples(['Propose bands', 'calibrate'], ['For a game that is slow to play', 'calibrate --runs 50']),
    )
    .action(async (flags: flag.PlayFlags & { runs?: number; format: Format }) => {
      const { calibrate } = await import('../../gate/calibrate.ts');
      const options = { ...flag.playOptions(flags, terminal), runs: flags.runs };
      const result = await withProgress(terminal, (onProgress) => calibrate({ ...options, onProgress }));
      printResult(terminal, flags.format, result, calibrationBlocks(result));
    });
}
