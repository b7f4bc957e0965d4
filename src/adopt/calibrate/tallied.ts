import type { Tree } from '../../bands/band.ts';
import { viewOf } from '../../harness/game-view.ts';

/** The same tree, with a count of the runs that are asked of it, by subject. */
export function tallied(tree: Tree): { tree: Tree; runsBySubject: Map<string, number> } {
  const runsBySubject = new Map<string, number>();
  const game = viewOf(tree.game, (fixture, runs) => {
    const subject = fixture.duel && fixture.scenario === 'arena' ? 'arena' : fixture.label;
    runsBySubject.set(subject, (runsBySubject.get(subject) ?? 0) + runs);
    return fixture;
  });
  return { tree: { ...tree, game }, runsBySubject };
}
