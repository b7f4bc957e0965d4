import { createHash } from 'node:crypto';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';

/** Beside a run store that the user placed. Otherwise with their data, which clearing caches leaves alone. */
export function historyFolder(env: NodeJS.ProcessEnv, store: string | undefined): string {
  const named = store || env.BALANCE_GATE_CACHE;
  if (named) return join(named, 'history');
  const home = env.HOME || homedir();
  const usual = join(home, process.platform === 'darwin' ? 'Library/Application Support' : '.local/state');
  return join(env.XDG_STATE_HOME || env.APPDATA || usual, 'balance-gate', 'history');
}

/** The same for every clone, whether by HTTPS or SSH, and free of credentials. */
export function repositoryName(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\/([^/]*@)?([^/]*?)(:\d+)?\//i, '$2/')
    .replace(/^([^/:]*@)?([^/:]+):\/?/, '$2/')
    .replace(/(\.git)?\/*$/, '')
    .toLowerCase();
}

/** A config stays the same one when it is rewritten from YAML to JSON. */
export const configName = (file: string): string => file.replace(/\.(ya?ml|json)$/, '');

/** Histories are found by this name, so it can never change. */
export function historyFileName(repository: string, config: string): string {
  const hash = createHash('sha256').update(`${repository}\n${configName(config)}`);
  const readable = basename(repository).replace(/\W+/g, '-');
  return `${readable.slice(0, 40)}-${hash.digest('hex').slice(0, 16)}.jsonl`;
}
