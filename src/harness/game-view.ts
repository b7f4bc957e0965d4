import type { Fixture, Game, Run } from './game.ts';

/** The same game, where `onAsk` sees each fixture before it is played, with its count of runs, and may swap it. */
export function viewOf(game: Game, onAsk: (fixture: Fixture, runs: number) => Fixture): Game {
  const swapped = (run: Run, runs: number): Run => ({ seed: run.seed, fixture: onAsk(run.fixture, runs) });
  return {
    id: game.id,
    play: (runs, priority) =>
      game.play(
        runs.map((run) => swapped(run, 1)),
        priority,
      ),
    summarise: (fixture, runs, seed) => game.summarise(onAsk(fixture, runs), runs, seed),
    replay: (run, onOutput) => game.replay(swapped(run, 0), onOutput),
    script: (command) => game.script(command),
    replayCommand: (run) => game.replayCommand(run),
    isNew: () => game.isNew(),
    isProven: () => game.isProven(),
    keepRuns: (isProven) => game.keepRuns(isProven),
    waysOut: () => game.waysOut(),
    warmUp: () => game.warmUp(),
    release: () => game.release(),
  };
}
