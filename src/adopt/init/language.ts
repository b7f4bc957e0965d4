import type { GameFolder } from './game-folder.ts';
import type { Language } from './result.ts';

const sources: [Language | undefined, RegExp][] = [
  ['typescript', /(?<!\.d)\.([cm]?ts|tsx)$/],
  ['javascript', /\.([cm]?js|jsx|html)$/],
  ['python', /\.py$/],
  ['go', /\.go$/],
  ['csharp', /\.cs$/],
  [undefined, /\.(rs|c|cc|cpp|java|kt|swift|lua|rb|hx|zig|dart|gml)$/],
];

export function godotProject({ paths }: GameFolder): string | undefined {
  return paths.find((path) => /(^|\/)project\.godot$/.test(path));
}

/** The language that most of the game is written in. A web page or a build tool beside it does not decide. */
export async function languageOf(game: GameFolder): Promise<Language | undefined> {
  const project = godotProject(game);
  if (project) return /^config_version=[1-4]\s*$/m.test(await game.text(project)) ? 'godot3' : 'godot4';
  const weight = (path: string): number =>
    /(^|\/)(tools?|scripts|docs?|targets)\/|\.config\.|\.html$/.test(path) ? 0.2 : 1;
  const [most] = sources
    .map(([language, pattern]) => ({
      language,
      share: game.paths.reduce((sum, path) => sum + (pattern.test(path) ? weight(path) : 0), 0),
    }))
    .sort((a, b) => b.share - a.share);
  return most?.share ? most.language : game.paths.includes('package.json') ? 'javascript' : undefined;
}
