import { mkdir, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Fault, messageOf } from '../../shared/fault.ts';
import type { TuneResult } from '../../tune/result.ts';
import type { tuneFiles } from '../file-names.ts';
import { blocksToMarkdown, type HtmlExtras, renderJson } from '../render.ts';
import { tuneBlocks } from './blocks.ts';
import { renderTunePage } from './page.ts';

/** Writes a tuning into `dir`. With no repair the patch and the notes are empty, so that no older ones remain. */
export async function writeTuneFiles(result: TuneResult, dir: string, history?: HtmlExtras['history']): Promise<void> {
  const contents: Record<(typeof tuneFiles)[number], string> = {
    'tune.json': renderJson(result),
    'tune.md': blocksToMarkdown(tuneBlocks(result)),
    'tune.html': renderTunePage(result, { history }),
    'tune.patch': result.patch,
    'tune-notes.md': result.notes,
  };
  try {
    await mkdir(dir, { recursive: true });
    await Promise.all(Object.entries(contents).map(([name, text]) => writeFile(resolve(dir, name), text)));
  } catch (error) {
    const fix = 'Name a folder that can be created and written to.';
    throw new Fault({ file: dir, message: `The result could not be written there: ${messageOf(error)}`, fix });
  }
}
