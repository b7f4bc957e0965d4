import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Tree } from '../bands/band.ts';
import { bandFinding } from '../bands/findings.ts';
import { valueAt } from '../config/loosening/loosening.ts';
import type { Config } from '../config/schema.ts';
import type { ScenarioConfig } from '../config/sections/playtests.ts';
import type { Finding } from '../shared/finding.ts';
import { wordsOfCommand } from '../shared/shell.ts';
import { changedPaths } from './inputs.ts';
import type { Project } from './project.ts';
import type { Base, Sides } from './sides.ts';
import type { Stage } from './stage.ts';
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
  return { head, base: stage.treeOf(sides.base, 'base', args, configOfBase(sides.base, sides.loaded.config)) };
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
  if (!base || trees.base?.game !== trees.head.game) return trees.base;
  const isSame = changedPaths(base.snapshot, head.snapshot).length === 0;
  return isSame ? trees.base : scriptTree(stage, base, 'base', trees.base.config);
}

/** The changed files that these commands name. */
export function editedScripts({ head, base }: Sides, commands: readonly (string | undefined)[]): string[] {
  const words = new Set(wordsOfCommand(commands.join(' ')));
  const changed = base ? changedPaths(base.snapshot, head.snapshot) : [];
  return changed.filter((path) => words.has(path) || words.has(`./${path}`));
}

/** Base and head compare fairly only under one fixture, so a change to it is pointed out. */
export function fixtureFindings(sides: Sides): Finding[] {
  const { base, loaded } = sides;
  const [before, after] = [base?.loaded?.config, loaded.config];
  if (!base || !before) return [];
  const findings: Finding[] = [];
  const note = (path: string[], message: string): void => {
    findings.push(bandFinding('band/fixture-changed', { subject: path.join('/'), message, ...loaded.locate(...path) }));
  };
  if (hasHarness(before) && hasHarness(after)) {
    const edited = editedScripts(sides, [after.harness?.module, after.harness?.process, after.harness?.command]);
    if (!isDeepStrictEqual(before.harness, after.harness)) edited.unshift('its settings');
    if (edited.length > 0)
      note(['harness'], `The harness changed (${edited.join(', ')}). The base is played with its own.`);
  }
  for (const [name, command] of Object.entries(after.checks ?? {})) {
    const old = valueAt(before, ['checks', name]);
    if (typeof old !== 'string') continue;
    const scripts = editedScripts(sides, [command]).filter(
      (path) => !sides.head.tables.some(({ file }) => file === path),
    );
    const edited = [...(old === command ? [] : [`its command was "${old}"`]), ...scripts];
    if (edited.length > 0) note(['checks', name], `The check ${name} changed (${edited.join(', ')}).`);
  }
  const fixtures = [
    ...Object.keys(after.playtests ?? {}).map((name) => ['playtests', name]),
    ['arena'],
    ...Object.keys(after.arena?.matchups ?? {}).map((name) => ['arena', 'matchups', name]),
  ];
  for (const path of fixtures) {
    const [old, each] = [before, after].map((config) => valueAt(config, path) as Setup | undefined);
    if (!old || !each) continue;
    const [was, now] = [old, each].map(playedWith);
    if (isDeepStrictEqual(was, now)) continue;
    const change = `from ${JSON.stringify(was)} to ${JSON.stringify(now)}`;
    note([...path, 'params'], `The params of ${path.at(-1)} changed ${change}.`);
  }
  return findings;
}

type Setup = Pick<ScenarioConfig, 'params' | 'matrix'> & { a?: string; b?: string };

/** A param that a matrix sweeps goes over the stated one. More values in a sweep leave the others as they were. */
function playedWith({ params, matrix = {}, a, b }: Setup): object {
  const swept = Object.keys(matrix).map((param): [string, string] => [param, 'swept']);
  return { ...(a !== undefined && { sides: `${a} vs ${b}` }), ...params, ...Object.fromEntries(swept) };
}
