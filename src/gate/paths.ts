import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { Fault, messageOf } from '../shared/fault.ts';

/** A path as the report and the config write it. */
export function pathIn(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

/** Reads a file that was named on the command line. */
export async function readNamed(cwd: string, path: string, what: string): Promise<Uint8Array> {
  try {
    return await readFile(resolve(cwd, path));
  } catch (error) {
    const cause = existsSync(resolve(cwd, path)) ? `cannot be read: ${messageOf(error)}` : 'does not exist';
    throw new Fault({ file: path, message: `The ${what} ${path} ${cause}.`, fix: 'Check the path.' });
  }
}
