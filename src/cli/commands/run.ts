import type { Command } from 'commander';
import type { Block } from '../../report/blocks.ts';
import { manyLines, withoutCommands } from '../../report/printable.ts';
import * as flag from '../flags.ts';
import { printResult, type Format, type Terminal } from '../output.ts';

interface RunFlags extends flag.ProjectFlags {
  seed: number;
  base?: string;
  format: Format;
}

/** Passes on the game's output: as it is to a terminal, and to a log in whole lines that no CI runner will obey. */
function gameLog(stream: Terminal['stdout']): { write: (text: string) => void; end: () => void } {
  let rest = '';
  const writeLine = (line: string): unknown => stream.write(`${withoutCommands(manyLines(line))}\n`);
  return {
    write(text) {
      if (stream.isTTY) return void stream.write(text);
      const lines = (rest + text).split('\n');
      rest = lines.pop() ?? '';
      lines.forEach(writeLine);
    },
    end: () => void (rest && writeLine(rest)),
  };
}

async function replayRun(scenario: string, flags: RunFlags, terminal: Terminal): Promise<void> {
  const { replay } = await import('../../gate/replay.ts');
  const log = gameLog(flags.format === 'text' ? terminal.stdout : terminal.stderr);
  const options = { ...flag.projectOptions(flags, terminal), seed: flags.seed, base: flags.base, onOutput: log.write };
  const result = await replay(scenario, options).finally(log.end);
  const rows = Object.entries(result.metrics).map(([name, value]) => ({ cells: [name, JSON.stringify(value)] }));
  const blocks: Block[] = [
    { kind: 'heading', text: `${result.scenario}, seed ${result.seed}` },
    { kind: 'table', columns: [{ title: 'Metric' }, { title: 'Value' }], rows },
  ];
  printResult(terminal, flags.format, result, blocks);
}

export function addRun(program: Command, terminal: Terminal): void {
  program
    .command('run')
    .summary("replay one run, with the game's own output")
    .description("Plays one run, and prints the game's own output and the metrics that it returns.")
    .argument('<scenario>', 'a playtest, a named matchup, or a duel such as "knight vs mage"')
    .addOption(flag.seedFlag("the run's own seed, as an error prints it", 1).makeOptionMandatory())
    .option('--base <ref>', "play this ref's tree in place of the working tree")
    .addOption(flag.setFlag())
    .addOption(flag.configFlag())
    .addOption(flag.formatFlag())
    .addHelpText(
      'after',
      flag.examples(
        ['Replay a playtest', 'run casual --seed 7041'],
        ['Replay a duel', 'run "knight vs mage" --seed 12'],
      ),
    )
    .action((scenario: string, flags: RunFlags) => replayRun(scenario, flags, terminal));
}
