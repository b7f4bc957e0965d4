import { lstatSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { configText } from '../adopt/init/config.ts';
import { findInGame } from '../adopt/init/find.ts';
import { gameFolder } from '../adopt/init/game-folder.ts';
import { type Found, type InitFile, type InitResult, type Language, languages } from '../adopt/init/result.ts';
import { starterFor } from '../adopt/init/starters.ts';
import { workflowText } from '../adopt/init/workflow.ts';
import { defaultConfigPath } from '../config/load.ts';
import { folderSnapshot } from '../git/folder.ts';
import { Fault, messageOf, unlessFault } from '../shared/fault.ts';
import type { Files } from '../shared/files.ts';
import { pathIn } from '../shared/paths.ts';
import { didYouMean } from '../shared/suggest.ts';
import type { ProjectOptions } from './options.ts';
import { findConfig, withCheckout } from './project.ts';

export interface InitOptions extends Pick<ProjectOptions, 'cwd' | 'env'> {
  /** The starter to write. Default: that of the language that most of the game is in. */
  language?: string;
  dryRun?: boolean;
}

/** Writes a config, a workflow and a harness starter, wherever there is none yet. */
export function init(options: InitOptions): Promise<InitResult> {
  return withCheckout(options, async ({ root, cwd, repo }) => {
    const head = await (repo ? repo.workingTree() : folderSnapshot(root));
    const base = repo && (await unlessFault(repo.base()));
    const game = gameFolder(head, pathIn(root, cwd));
    const { top } = game;
    const chosen = checkedLanguage(options.language);
    const seen = await findInGame(game, head, base?.snapshot);
    const language = chosen ?? seen.language;
    const found: Found = { ...seen, language };
    const starter = language && (await starterFor(language, game));

    const files: InitFile[] = [];
    const put = async (role: InitFile['role'], file: string, text?: string): Promise<void> => {
      const isNew = text !== undefined && !exists(join(root, file));
      if (isNew && !options.dryRun) await create(root, file, text);
      files.push({ file, role, status: !isNew ? 'kept' : options.dryRun ? 'planned' : 'written' });
    };
    const folder = join(root, top, '.').replace(/(?<=[^:])[\\/]$/, '');
    const config = findConfig(folder, folder, undefined);
    if (config) await put('config', pathIn(root, config));
    else await put('config', top + defaultConfigPath, configText(found, starter?.harness));
    // A config that is kept names its own harness, or none on purpose.
    const wantsStarter = !config || options.language !== undefined;
    for (const [file, text] of Object.entries((wantsStarter && starter?.files) || {})) await put('harness', file, text);

    const workflow = await gateWorkflow(head, top);
    const branch = (base?.ref ?? repo?.head.ref ?? 'main')
      .replace(/^(origin|upstream)\//, '')
      .replace(/^HEAD$/, 'main');
    const settings = { top, branch, steps: starter?.steps ?? [], hasSubmodules: head.paths.includes('.gitmodules') };
    if (workflow) await put('workflow', workflow);
    else await put('workflow', freeWorkflow(root, top), workflowText(settings));
    return { folder: top.slice(0, -1) || '.', found, files, hasBase: base !== undefined };
  });
}

function checkedLanguage(name: string | undefined): Language | undefined {
  const language = languages.find((known) => known === name);
  if (language || name === undefined) return language;
  throw new Fault({ message: `There is no starter for "${name}".`, fix: didYouMean(name, languages) });
}

/** True of a link that leads nowhere, too. */
function exists(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}

async function create(root: string, file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(join(root, file)), { recursive: true });
    await writeFile(join(root, file), text, { flag: 'wx' });
  } catch (error) {
    const fix = 'Move what is in its way, or make the folder writable, and run init again.';
    throw new Fault({ file, message: `${file} cannot be written: ${messageOf(error)}`, fix });
  }
}

/** A workflow that already runs the gate on this game. */
async function gateWorkflow(files: Files, top: string): Promise<string | undefined> {
  for (const path of files.paths.filter((each) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(each))) {
    const text = new TextDecoder().decode(await files.read(path));
    if (/^[\s-]*uses:.*\/balance-gate@/m.test(text) && text.includes(top.slice(0, -1))) return path;
  }
  return undefined;
}

/** A team with a balance script may well have a balance.yml of its own. */
function freeWorkflow(root: string, top: string): string {
  const suffix = top.replace(/[^\w]+/g, '-').replace(/^-?(.+)-$/, '-$1');
  const [usual = '', other = ''] = ['balance', 'balance-gate'].map((name) => `.github/workflows/${name}${suffix}.yml`);
  return exists(join(root, usual)) ? other : usual;
}
