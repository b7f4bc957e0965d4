import { unlessFault } from '../../shared/fault.ts';
import type { Files } from '../../shared/files.ts';
import { isForeign } from './candidates.ts';

/** The game's own files, by paths relative to its folder. */
export interface GameFolder {
  /** The folder with its slash, or "" for the repository root. */
  top: string;
  /** Shallowest first. */
  paths: string[];
  /** Empty for a file that is not there, cannot be read, or is too large to have been written by hand. */
  text(path: string): Promise<string>;
}

const mostBytes = 2 * 1024 * 1024;
const manifest = /^(package\.json|project\.godot|go\.mod|pyproject\.toml|[^/]+\.(sln|csproj)|targets\/gate\.\w+)$/;

/** In a monorepo the game is the nearest project at or above `from`. Otherwise it is the whole repository. */
export function gameFolder(files: Files, from: string): GameFolder {
  const parts = from.split('/').filter(Boolean);
  const below = (folder: string): string[] =>
    files.paths.filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
  const folders = parts.map((_, depth) => `${parts.slice(0, depth + 1).join('/')}/`);
  const top = folders.findLast((folder) => below(folder).some((path) => manifest.test(path))) ?? '';
  const paths = below(top).filter((path) => !isForeign(path) || path.startsWith('.changeset/'));
  const known = new Set(paths);
  const isRead = async (path: string): Promise<boolean> =>
    known.has(path) && ((await unlessFault(files.size(top + path))) ?? Infinity) <= mostBytes;
  return {
    top,
    paths: paths.sort((a, b) => a.split('/').length - b.split('/').length),
    text: async (path) => ((await isRead(path)) ? new TextDecoder().decode(await files.read(top + path)) : ''),
  };
}
