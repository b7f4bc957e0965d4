// A band measures the game with a bot, its params and a harness, and a check measures it with a test. A change that
// edits those along with the game can hide a break, which only a reviewer can tell. So it is pointed out.
import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { bandFinding } from '../bands/findings.ts';
import { valueAt } from '../config/loosening/loosening.ts';
import type { ScenarioConfig } from '../config/sections/playtests.ts';
import { importResolver, importsIn } from '../harness/trees/imports.ts';
import { textIn } from '../harness/trees/manifests.ts';
import type { Finding } from '../shared/finding.ts';
import { listed } from '../shared/lists.ts';
import { wordsOfCommand } from '../shared/shell.ts';
import { isProgramText } from '../tables/source-code.ts';
import { changedPaths } from './inputs.ts';
import type { Base, Sides } from './sides.ts';
import { hasHarness } from './trees.ts';

const wordsOfPath = (path: string): string => path.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[^a-z]+/gi, ' ');
const botName = /\b(bots?|agents?|personas?|polic(y|ies)|strateg(y|ies)|autoplay(er)?|players|playtests?|harness)\b/i;
const testName = /\b(tests?|specs?)\b/i;

/** The changed files that these commands name. */
export function editedScripts({ head, base, loaded }: Sides, commands: readonly (string | undefined)[]): string[] {
  const words = wordsOfCommand(commands.join(' ')).filter(Boolean);
  const named = new Set(words.flatMap((word) => [word, posix.join(loaded.config.harness?.cwd ?? '.', word)]));
  const changed = base ? changedPaths(base.snapshot, head.snapshot) : [];
  return changed.filter((path) => named.has(path) || named.has(`./${path}`));
}

/** `changed` holds the changed files that a run may depend on. */
export async function yardstickFindings(sides: Sides, changed: readonly string[]): Promise<Finding[]> {
  const { base, loaded, head } = sides;
  const [before, after] = [base?.loaded?.config, loaded.config];
  if (!base || !before) return [];
  const isTable = (path: string): boolean =>
    [head, base].some(({ tables }) => tables.some(({ file }) => file === path));
  const code = changed.filter((path) => !isTable(path) && isProgramText(path));
  const edits: { path: string[]; message: string; files?: string[]; isSure?: false }[] = [];

  if (hasHarness(before) && hasHarness(after)) {
    const { module, process, command } = after.harness ?? {};
    const own = editedScripts(sides, [module, process, command]).filter((path) => !isTable(path));
    const bots = code.filter((path) => botName.test(wordsOfPath(path)) && !testName.test(wordsOfPath(path)));
    const files = [
      ...new Set([
        ...own,
        ...bots,
        ...code.filter((path) => posix.dirname(path) === posix.dirname(loaded.file) && path.includes('/')),
      ]),
    ];
    const edited = [...(isDeepStrictEqual(before.harness, after.harness) ? [] : ['its settings']), ...files];
    if (edited.length > 0) {
      edits.push({
        path: ['harness'],
        files,
        message: `The harness or its bot changed (${listed(edited, 5)}). The base is played with its own.`,
      });
    }
    // What the harness imports may be the bot or the game.
    const imported = (await importedBy(sides, [module, process, command], code)).filter(
      (path) => !files.includes(path),
    );
    if (imported.length > 0 && changed.some(isTable)) {
      edits.push({
        path: ['harness'],
        isSure: false,
        message: `The harness imports ${listed(imported, 5)}, which changed along with the tables.`,
      });
    }
  }
  for (const [name, command] of Object.entries(after.checks ?? {})) {
    const old = valueAt(before, ['checks', name]);
    if (typeof old !== 'string') continue;
    const scripts = editedScripts(sides, [command]).filter((path) => !isTable(path));
    const files = [...new Set([...scripts, ...(await alteredTests({ ...sides, base }, command, code))])];
    const edited = [...(old === command ? [] : [`its command was "${old}"`]), ...files];
    if (edited.length > 0)
      edits.push({ path: ['checks', name], files, message: `The check ${name} changed (${listed(edited, 5)}).` });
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
    const message = `The params of ${path.at(-1)} changed from ${JSON.stringify(was)} to ${JSON.stringify(now)}.`;
    edits.push({ path: [...path, 'params'], message });
  }

  const yardsticks = new Set(edits.flatMap(({ files = [] }) => files));
  const game = changed.filter((path) => (isTable(path) || isProgramText(path)) && !yardsticks.has(path));
  return edits.map(({ path, message, isSure = true }) => {
    const finding = bandFinding('band/fixture-changed', {
      subject: path.join('/'),
      message,
      ...loaded.locate(...path),
    });
    if (!isSure || game.length === 0) return finding;
    return {
      ...finding,
      severity: 'warn',
      message: `${message} The game changed too (${listed(game, 3)}), so one change may hide the other.`,
      fix: 'Review the two together, or make them in separate pull requests.',
    };
  });
}

/** Those of `candidates` that the scripts which these commands name import themselves. */
async function importedBy(
  { head, loaded }: Sides,
  commands: (string | undefined)[],
  candidates: string[],
): Promise<string[]> {
  const { snapshot } = head;
  const words = wordsOfCommand(commands.join(' '));
  const paths = words.flatMap((word) => [posix.normalize(word), posix.join(loaded.config.harness?.cwd ?? '.', word)]);
  const resolve = importResolver(candidates);
  const found = new Set<string>();
  for (const script of new Set(paths.filter((path) => isProgramText(path) && snapshot.contentId(path)))) {
    const text = await textIn(snapshot, script);
    const lines = text.split('\n').filter((line) => /^\s*(import|from|local .*require|use|mod)\b/.test(line));
    const isNamed = (path: string): boolean => lines.some((line) => line.split(/\W+/).includes(posix.parse(path).name));
    for (const path of [...importsIn(text).flatMap((name) => resolve(name, script)), ...candidates.filter(isNamed)])
      found.add(path);
  }
  return [...found];
}

/** The tests that a check may run, and that lost or changed a line. Adding a test asks nothing less of the game. */
async function alteredTests(
  { head, base, loaded }: Sides & { base: Base },
  command: string,
  code: string[],
): Promise<string[]> {
  const cwd = loaded.config.harness?.cwd ?? '.';
  const places = wordsOfCommand(command)
    .map((word) => posix.join(cwd, word.replace(/\/?\.\.\.$/, ''), '.'))
    .filter((place) => place !== cwd && base.snapshot.paths.some((path) => `${path}/`.startsWith(`${place}/`)));
  const isRun = (path: string): boolean =>
    places.length === 0 ||
    places.some(
      (place) =>
        path.startsWith(`${place}/`) ||
        (testName.test(wordsOfPath(posix.dirname(place))) && path.startsWith(`${posix.dirname(place)}/`)),
    );
  const altered: string[] = [];
  for (const path of code.filter(
    (each) => testName.test(wordsOfPath(each)) && isRun(each) && base.snapshot.contentId(each),
  )) {
    const kept = new Set(head.snapshot.contentId(path) ? (await textIn(head.snapshot, path)).split('\n') : []);
    const lines = (await textIn(base.snapshot, path)).split('\n');
    if (
      lines.some((line) => !kept.has(line)) ||
      [...kept].some((line) => /\b(skip|ignore|xfail)/i.test(line) && !lines.includes(line))
    )
      altered.push(path);
  }
  return altered;
}

type Setup = Pick<ScenarioConfig, 'params' | 'matrix'> & { a?: string; b?: string };

/** A param that a matrix sweeps goes over the stated one. More values in a sweep leave the others as they were. */
function playedWith({ params, matrix = {}, a, b }: Setup): object {
  const swept = Object.keys(matrix).map((param): [string, string] => [param, 'swept']);
  return { ...(a !== undefined && { sides: `${a} vs ${b}` }), ...params, ...Object.fromEntries(swept) };
}
