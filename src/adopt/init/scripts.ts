import { posix } from 'node:path';
import { parse } from 'jsonc-parser';
import { commandLine } from '../../shared/shell.ts';
import type { GameFolder } from './game-folder.ts';
import { packageManagerOf } from './package-manager.ts';
import type { FoundScript } from './result.ts';
import { wordsIn } from './words.ts';

const mostScripts = 5;
const runners: [RegExp, string[]][] = [
  [/\.[cm]?js$/, ['node']],
  [/\.[cm]?ts$/, ['npx', 'tsx']],
  [/\.py$/, ['python3']],
  [/\.sh$/, ['bash']],
  [/\.lua$/, ['lua']],
  [/\.rb$/, ['ruby']],
];

/** 2 for a name that speaks of balance, 1 for one that speaks of simulation. */
function relevance(name: string): number {
  const words = wordsIn(name).join(' ');
  if (/\bbalanc/.test(words) && !/\bload balanc/.test(words)) return 2;
  return /\b(sims?|simulat\w+|play ?tests?|monte ?carlo|self ?play|autoplay)\b/.test(words) ? 1 : 0;
}

/** The team's own balance scripts, likeliest first, as commands to run in the game's folder. */
export async function findScripts(game: GameFolder, isTable: (path: string) => boolean): Promise<FoundScript[]> {
  const manifest = parse(await game.text('package.json')) as { scripts?: Record<string, unknown> } | null | undefined;
  const scripts = Object.entries(manifest?.scripts ?? {}).map(([name, body]) => ({ name, body: String(body) }));
  const targets = [...(await game.text('Makefile')).matchAll(/^([\w-]+):(?!=)/gm)].map(([, name = '']) => name);
  const found = [
    ...scripts.map(({ name, body }) => ({
      name,
      args: [packageManagerOf(game).name, 'run', name],
      score: Math.max(relevance(name), relevance(body) / 2),
    })),
    ...targets.map((name) => ({ name, args: ['make', name], score: relevance(name) })),
    ...game.paths
      .filter((path) => !isTable(path) && !scripts.some(({ body }) => body.includes(path)))
      .flatMap(asScript),
  ];
  return found
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .slice(0, mostScripts)
    .map(({ name, args }) => ({ name, command: commandLine(args) }));
}

/** A file under src/ is more likely the simulation itself than a script that drives it. */
function asScript(path: string): { name: string; args: string[]; score: number }[] {
  const { dir, name, base } = posix.parse(path);
  if (base === 'main.go')
    return [{ name: posix.basename(dir), args: ['go', 'run', `./${dir}`], score: relevance(dir) }];
  const runner = runners.find(([extension]) => extension.test(base))?.[1];
  const isScript = /^$|(^|\/)(tools?|scripts?|balance|sim|tests?)$/i.test(dir) && !/(^|\/)src\b/.test(dir);
  const isUnitTest = /\.(test|spec)$|^test_/.test(name);
  return runner && isScript && !isUnitTest ? [{ name, args: [...runner, path], score: relevance(name) }] : [];
}
