import { isDeepStrictEqual } from 'node:util';
import type { Tree } from '../bands/band.ts';
import { bandFinding } from '../bands/findings.ts';
import type { Config } from '../config/schema.ts';
import type { Finding } from '../shared/finding.ts';
import { changedPaths } from './inputs.ts';
import type { Project } from './project.ts';
import type { Base, Sides } from './sides.ts';
import type { Stage } from './stage.ts';

export const hasHarness = ({ harness }: Config): boolean =>
  (harness?.module ?? harness?.process ?? harness?.command) !== undefined;

/** The base runs its own harness. One without any is tried with the head's, which may name a script that it has. */
export function configOfBase({ loaded }: Pick<Base, 'loaded'>, head: Config): Config {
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

/** Base and head compare fairly only under one fixture, so a change to it is pointed out. */
export function fixtureFindings({ head, base, loaded }: Sides): Finding[] {
  const [before, after] = [base?.loaded?.config, loaded.config];
  if (!base || !before) return [];
  const findings: Finding[] = [];
  const note = (path: string[], message: string): void => {
    findings.push(bandFinding('band/fixture-changed', { subject: path.join('/'), message, ...loaded.locate(...path) }));
  };
  if (hasHarness(before) && hasHarness(after)) {
    const words = new Set(
      [after.harness?.module, after.harness?.process, after.harness?.command].join(' ').split(/[\s"']+/),
    );
    const edited = changedPaths(base.snapshot, head.snapshot).filter(
      (path) => words.has(path) || words.has(`./${path}`),
    );
    if (!isDeepStrictEqual(before.harness, after.harness)) edited.unshift('its settings');
    if (edited.length > 0)
      note(['harness'], `The harness changed (${edited.join(', ')}). The base is played with its own.`);
  }
  const fixtures = (config: Config): [string[], { params?: object } | undefined][] => [
    ...Object.entries(config.playtests ?? {}).map(([name, each]): [string[], typeof each] => [
      ['playtests', name],
      each,
    ]),
    [['arena'], config.arena],
    ...Object.entries(config.arena?.matchups ?? {}).map(([name, each]): [string[], typeof each] => [
      ['arena', 'matchups', name],
      each,
    ]),
  ];
  const olds = new Map(fixtures(before).map(([path, each]) => [path.join('/'), each]));
  for (const [path, each] of fixtures(after)) {
    const old = olds.get(path.join('/'));
    if (!old || !each || isDeepStrictEqual(old.params ?? {}, each.params ?? {})) continue;
    const [was, now] = [old, each].map(({ params = {} }) => JSON.stringify(params));
    note(
      [...path, 'params'],
      `The params of ${path.at(-1)} changed from ${was} to ${now}, so no change is shown for its bands.`,
    );
  }
  return findings;
}
