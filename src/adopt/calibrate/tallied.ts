import type { Tree } from '../../bands/band.ts';
import type { Fixture, Game } from '../../harness/game.ts';

/** The same tree, with a count of the runs that are asked of it, by subject. */
export function tallied(tree: Tree): { tree: Tree; runsBySubject: Map<string, number> } {
  const { game } = tree;
  const runsBySubject = new Map<string, number>();
  const add = ({ label, scenario, duel }: Fixture, runs: number): void => {
    const subject = duel && scenario === 'arena' ? 'arena' : label;
    runsBySubject.set(subject, (runsBySubject.get(subject) ?? 0) + runs);
  };
  const counting: Game = {
    id: game.id,
    play(runs, priority) {
      for (const { fixture } of runs) add(fixture, 1);
      return game.play(runs, priority);
    },
    summarise(fixture, runs, seed) {
      add(fixture, runs);
      return game.summarise(fixture, runs, seed);
    },
    replay: (run, onOutput) => game.replay(run, onOutput),
    script: (command) => game.script(command),
    replayCommand: (run) => game.replayCommand(run),
    isNew: () => game.isNew(),
    warmUp: () => game.warmUp(),
    release: () => game.release(),
  };
  return { tree: { ...tree, game: counting }, runsBySubject };
}
