import { existsSync } from 'node:fs';
import { delimiter, join, sep } from 'node:path';

const credential = /(^|_)(TOKEN|PAT)$|_AUTHTOKEN$|^GIT_CONFIG_(COUNT|PARAMETERS|KEY_\d+|VALUE_\d+)$/i;
const runnerOnly = /^(INPUT|ACTIONS|STATE)_|^GITHUB_(ENV|OUTPUT|PATH|STATE|STEP_SUMMARY)$/i;
const secretValue = /\bgh[pousr]_\w{20}|\bgithub_pat_\w{20}|_runner_file_commands/;
// Git hooks and `npm run` set these, and they would lead a tool back to the user's checkout.
const ofTheCheckout =
  /^(GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)|INIT_CWD|OLDPWD|npm_(package_.*|lifecycle_.*|config_local_prefix))$/i;
const searchPath = /^(NODE_PATH|PYTHONPATH|VIRTUAL_ENV|LUA_C?PATH|RUBYLIB|PERL5LIB|CLASSPATH|GITHUB_WORKSPACE)$/i;
const ofTheShell = /^(HOME|USERPROFILE|PWD)$/i;

/** The environment without tokens, under whatever name, and without the runner's inputs and command files. */
export function withoutSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const entries = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const tokens = entries.filter(([name, value]) => credential.test(name) && value.length >= 8 && /TOKEN$/i.test(name));
  const kept = entries.filter(
    ([name, value]) =>
      ![credential, runnerOnly, ofTheCheckout].some((pattern) => pattern.test(name)) &&
      !secretValue.test(value) &&
      !tokens.some(([, token]) => value.includes(token)),
  );
  // Python otherwise holds replies back, orders sets at random and writes into borrowed packages.
  return { PYTHONUNBUFFERED: '1', PYTHONHASHSEED: '0', PYTHONDONTWRITEBYTECODE: '1', ...Object.fromEntries(kept) };
}

/** Points variables that lead into the checkout at `root` into the scratch tree at `dir`. */
export function environmentIn(env: NodeJS.ProcessEnv, root: string, dir: string, cwd: string): NodeJS.ProcessEnv {
  const moved = (path: string): string =>
    path === root || path.startsWith(root + sep) ? dir + path.slice(root.length) : path;
  const result: NodeJS.ProcessEnv = { ...env, PWD: cwd };
  for (const [name, value = ''] of Object.entries(env)) {
    const paths = value.split(delimiter);
    if (searchPath.test(name)) result[name] = paths.map(moved).join(delimiter);
    // Else the base would read the head's data. What the tree lacks, such as an ignored tool, stays where it is.
    else if (!ofTheShell.test(name) && moved(value) !== value && existsSync(moved(value))) result[name] = moved(value);
    if (name.toUpperCase() !== 'PATH') continue;
    // The checkout's own entries stay behind their copies, for tools that git ignores.
    const bins = [cwd, dir].map((folder) => join(folder, 'node_modules', '.bin'));
    result[name] = [...new Set([...bins, ...paths.flatMap((path) => [moved(path), path])])].join(delimiter);
  }
  return result;
}
