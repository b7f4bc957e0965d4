import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Tree } from '../bands/band.ts';
import type { Config } from '../config/schema.ts';
import type { Fixture } from '../harness/game.ts';
import { viewOf } from '../harness/game-view.ts';
import { Fault, orFault } from '../shared/fault.ts';
import { changedInputs, changedPaths } from './inputs.ts';
import type { Project } from './project.ts';
import type { Base, Sides } from './sides.ts';
import type { Stage } from './stage.ts';
import { planSuite } from './suite.ts';
import type { Version } from './version.ts';

export const hasHarness = ({ harness }: Config): boolean =>
  (harness?.module ?? harness?.process ?? harness?.command) !== undefined;

/** The base runs its own harness. One without any is tried with the head's, which may name a script that it has. */
function configOfBase({ loaded }: Pick<Base, 'loaded'>, head: Config): Config {
  const own = loaded?.config;
  return { ...(own ?? head), harness: own && (hasHarness(own) || !hasHarness(head)) ? own.harness : head.harness };
}

export function openTrees(project: Project, sides: Sides, stage: Stage): { head: Tree; base?: Tree } {
  const head = stage.treeOf(sides.head, 'head');
  if (!sides.base) return { head };
  const configArgs = project.args[0] === '--config' ? project.args.slice(0, 2) : [];
  const args = [...configArgs, '--base', sides.base.commit.slice(0, 12)];
  const base = stage.treeOf(sides.base, 'base', args, configOfBase(sides.base, sides.loaded.config));
  // Where only the params changed, the game did not move, and comparing the two would say that it did.
  const isSameGame =
    changedInputs(sides, stage.isNoInput).length === 0 && isDeepStrictEqual(base.config.harness, head.config.harness);
  return { head, base: isSameGame ? base : withOwnParams(base, sides.base, sides) };
}

/** The base's harness was written for the base's params. It would play nonsense with one that the head renamed. */
function withOwnParams(tree: Tree, { loaded, tables }: Base, sides: Sides): Tree {
  if (!loaded || isDeepStrictEqual(loaded.config, sides.loaded.config)) return tree;
  const suite = orFault(() => planSuite(loaded, tables));
  if (suite instanceof Fault) return tree;
  const { arena } = loaded.config;
  const byLabel = new Map(suite.scenarios.map(({ fixture }) => [`${!fixture.duel} ${fixture.label}`, fixture]));
  const swapped = new WeakMap<Fixture, Fixture>();
  const swap = (fixture: Fixture): Fixture => {
    const ofRoster =
      arena?.roster && fixture.duel && fixture.scenario === 'arena'
        ? { ...fixture, params: arena.params ?? {} }
        : fixture;
    const { params, duel } = byLabel.get(`${!fixture.duel} ${fixture.label}`) ?? ofRoster;
    const isAlike = isDeepStrictEqual([params, duel], [fixture.params, fixture.duel]);
    return isAlike ? fixture : { ...fixture, params, duel, uses: undefined, roster: undefined };
  };
  const game = viewOf(
    tree.game,
    (fixture) => swapped.get(fixture) ?? swapped.set(fixture, swap(fixture)).get(fixture)!,
  );
  return { ...tree, game, hasOwnParams: true };
}

/**
 * A tree for the team's checks. Versions that differ only in notes, targets or ignored files share one game, but a
 * script may read those files, so this one is kept apart by a setting that scripts do not use.
 */
export function scriptTree(stage: Stage, version: Version, name: string, config: Config): Tree {
  return stage.treeOf(version, name, undefined, { ...config, harness: { ...config.harness, ignore: [randomUUID()] } });
}

/** The base on which checks run. */
export function baseForScripts(
  { head, base }: Sides,
  stage: Stage,
  trees: { head: Tree; base?: Tree },
): Tree | undefined {
  if (!base || trees.base?.game.id !== trees.head.game.id) return trees.base;
  const isSame = changedPaths(base.snapshot, head.snapshot).length === 0;
  return isSame ? trees.base : scriptTree(stage, base, 'base', trees.base.config);
}
