import { randomUUID } from 'node:crypto';
import { join, resolve } from 'node:path';
import { Fault } from '../shared/fault.ts';
import { counted } from '../shared/figures.ts';
import { appendToHistoryFile, readHistoryFile } from '../tune/history/file.ts';
import { configName, historyFileName, historyFolder, repositoryName } from '../tune/history/place.ts';
import { historyVersion, type HistoryRecord, type NewRecord, recordedBands } from '../tune/history/record.ts';
import { timeline } from '../tune/history/timeline.ts';
import type { Project } from './project.ts';

export { plotted } from '../tune/history/timeline.ts';
export type { HistoryRecord, NewRecord };

export interface HistoryOptions {
  /** The history's file, relative to `cwd`. Default: one for this repository and config, outside the tree. */
  history?: string;
  /** A run store that was named also holds the history. With false, only a named history is added to. */
  cache?: string | false;
  /** Makes trouble with a named file a warning too. */
  historyIsOptional?: boolean;
  onWarning?: (message: string) => void;
}

/** Only a file that the user named rejects, with a Fault. Trouble with the usual place is a warning. */
export interface History {
  append(record: NewRecord): Promise<void>;
  /** Oldest first, with each default-branch commit once. */
  read(): Promise<HistoryRecord[]>;
}

type Owner = Pick<Project, 'root' | 'cwd' | 'env' | 'repo'> & { loaded: { file: string } };

/** The first is written to. The second holds what was recorded before the repository had an origin. */
async function filesOf({ root, cwd, env, repo, loaded }: Owner, options: HistoryOptions): Promise<string[]> {
  if (options.history !== undefined) return [resolve(cwd, options.history)];
  const origin = await repo?.originUrl();
  const folder = resolve(cwd, historyFolder(env, options.cache || undefined));
  const names = new Set(origin ? [repositoryName(origin), root] : [root]);
  return [...names].map((name) => join(folder, historyFileName(name, loaded.file)));
}

export function openHistory(project: Owner, options: HistoryOptions = {}): History {
  const config = project.loaded.file;
  const session = randomUUID();
  const warned = new Set<string>();
  let found: Promise<string[]> | undefined;
  const files = (): Promise<string[]> => (found ??= filesOf(project, options));

  function warn(message: string): void {
    if (!warned.has(message)) options.onWarning?.(message);
    warned.add(message);
  }

  function tolerantly<T>(file: string, action: () => T): T | undefined {
    try {
      return action();
    } catch (error) {
      if ((options.history !== undefined && !options.historyIsOptional) || !(error instanceof Fault)) throw error;
      warn(`${file}: ${error.message}`);
      return undefined;
    }
  }

  function recordsIn(file: string): HistoryRecord[] {
    const { records = [], damaged = [], later = 0 } = tolerantly(file, () => readHistoryFile(file)) ?? {};
    if (damaged.length > 0) {
      warn(`${file}:${damaged[0]}: Skipped ${counted(damaged.length, 'damaged line')}. Delete any such line.`);
    }
    if (later > 0) warn(`${file}: Skipped ${counted(later, 'record')} that only a later balance-gate can read.`);
    return records.filter((record) => configName(record.config) === configName(config));
  }

  const read = async (): Promise<HistoryRecord[]> => timeline((await files()).flatMap(recordsIn));

  return {
    read,
    async append({ kind, bands, at = new Date().toISOString(), commit = project.repo?.head.commit, label, ...more }) {
      if (options.cache === false && options.history === undefined) return;
      const isRound = kind === 'tune';
      label ??= isRound ? `round ${more.round ?? ''}`.trim() : (commit?.slice(0, 7) ?? kind);
      const record: HistoryRecord = {
        ...{ historyVersion, kind, at, label, config, commit },
        ...(isRound && { session }),
        ...more,
        bands: recordedBands(bands),
      };
      const known = isRound ? undefined : (await read()).find((old) => old.kind === kind && old.commit === commit);
      if (known && JSON.stringify(known.bands) === JSON.stringify(record.bands)) return;
      const [file = ''] = await files();
      tolerantly(file, () => appendToHistoryFile(file, record));
    },
  };
}
