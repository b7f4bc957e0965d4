import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { Fault, messageOf, type Problem } from '../shared/fault.ts';
import type { FolderLock } from './folder-lock.ts';

/** A file as it was read. */
export interface Original {
  /** As the user named it. */
  file: string;
  /** With symbolic links resolved, so that they stay links. */
  path: string;
  before: Uint8Array;
}

export interface Replacement extends Original {
  after: Uint8Array;
}

interface Prepared extends Replacement {
  draft: string;
  backup: string;
  /** A rename would part a file from its other hard links, so such a file is overwritten. */
  inPlace: boolean;
}

/** Thrown when someone else has saved a file since it was read. */
export class ChangedMeanwhile extends Fault {
  constructor(file: string) {
    const message = `${file} keeps changing while it is being edited.`;
    super({ file, message, fix: 'Stop the program that is saving it, and run the command again.' });
  }
}

export function cannotWrite(file: string, error: unknown): Fault {
  const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException).code ?? '');
  // The rest of Node's message names a temporary file.
  const cause = messageOf(error).replace(/, \w+( '.*)?$/s, '');
  const fix = isFull
    ? 'Free some space, or raise the limit on file size.'
    : 'Check the permissions of the file and its folder, and that no program has it locked.';
  return new Fault({ file, message: `${file} cannot be written: ${cause}.`, fix });
}

function succeeds(step: () => void): boolean {
  try {
    step();
    return true;
  } catch {
    return false;
  }
}

function holds(path: string, bytes: Uint8Array): boolean {
  try {
    return fs.readFileSync(path).equals(bytes);
  } catch {
    return false;
  }
}

export function expectUnchanged({ file, path, before }: Original): void {
  if (!holds(path, before)) throw new ChangedMeanwhile(file);
}

function writeLike(path: string, bytes: Uint8Array, { mode, uid, gid }: fs.Stats): void {
  fs.writeFileSync(path, bytes, { flag: 'wx', mode: 0o600, flush: true });
  // Only root can give a file away. Others can still keep its group.
  if (!succeeds(() => fs.chownSync(path, uid, gid))) succeeds(() => fs.chownSync(path, -1, gid));
  fs.chmodSync(path, mode);
}

function overwrite(path: string, bytes: Uint8Array): void {
  // The file is not emptied first, so the space that its old content needs is never given up.
  fs.writeFileSync(path, bytes, { flag: 'r+' });
  fs.truncateSync(path, bytes.length);
}

/** Does all that needs space or permission, without touching the file. */
function prepare(replacement: Replacement, index: number, lock: FolderLock): Prepared {
  const { path, before, after } = replacement;
  const draft = lock.temporary(dirname(path), `new${index}`);
  const backup = lock.temporary(dirname(path), `old${index}`);
  // A rename asks only the folder, and would replace a read-only file.
  fs.accessSync(path, fs.constants.W_OK);
  const stats = fs.statSync(path);
  const inPlace = stats.nlink > 1;
  writeLike(draft, after, stats);
  // Some file systems have no hard links.
  if (inPlace || !succeeds(() => fs.linkSync(path, backup))) writeLike(backup, before, stats);
  return { ...replacement, draft, backup, inPlace };
}

/** Puts the old content back, or says that it could not. */
function undo({ file, path, before, after, backup, inPlace }: Prepared): Problem[] {
  if (holds(path, before)) return [];
  // Other content than ours is someone's save, and must stay, unless it comes of overwriting half the file.
  const isOurs = inPlace || holds(path, after);
  const renamed = isOurs && !inPlace && succeeds(() => fs.renameSync(backup, path));
  if (renamed || (isOurs && succeeds(() => overwrite(path, before)))) return [];
  return [{ file, message: `${file} was already written, and could not be put back.`, fix: 'Check its values.' }];
}

/**
 * Replaces all the files or none, and none if one of them or of `watched` has changed since it was read.
 * It is synchronous on purpose: the lock handles signals, and no handler can run until this has returned.
 */
export function replaceFiles(replacements: Replacement[], watched: Original[], lock: FolderLock): void {
  const written: Prepared[] = [];
  let file = '';
  try {
    const prepared = replacements.map((replacement, index) => {
      file = replacement.file;
      expectUnchanged(replacement);
      return prepare(replacement, index, lock);
    });
    [...watched, ...prepared].forEach(expectUnchanged);
    for (const each of prepared) {
      file = each.file;
      expectUnchanged(each);
      written.push(each);
      if (each.inPlace) overwrite(each.path, each.after);
      else fs.renameSync(each.draft, each.path);
    }
    // An editor takes no lock. If it wrote to the old file at the last moment, the backup, as a link to it, shows that.
    for (const each of prepared) expectUnchanged({ ...each, path: each.backup });
  } catch (error) {
    const fault = error instanceof Fault ? error : cannotWrite(file, error);
    const stuck = written.flatMap(undo);
    throw stuck.length > 0 ? new Fault([...fault.problems, ...stuck]) : fault;
  } finally {
    lock.removeTemporaries();
  }
}
