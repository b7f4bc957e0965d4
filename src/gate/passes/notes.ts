import { resolve } from 'node:path';
import type { NotesConfig } from '../../config/sections/notes.ts';
import { checkNotes, noteThresholds } from '../../notes/check.ts';
import {
  addedNotes,
  commitText,
  decodeNotes,
  type NoteSource,
  pullRequestText,
  wholeText,
} from '../../notes/sources.ts';
import { pathIn } from '../../shared/paths.ts';
import type { Filling } from '../filling.ts';
import type { CheckOptions } from '../options.ts';
import { readNamed } from '../paths.ts';
import type { Project } from '../project.ts';
import type { Sides } from '../sides.ts';
import type { TableDiff } from './tables.ts';

// Where GitHub looks for the text that it starts a description with.
const templatePath = /^(\.github\/|docs\/)?pull_request_template(\/[^/]+)?(\.md|\.txt)?$/i;

export type Claims = ReturnType<typeof checkNotes>['claims'];

export async function namedNotes(cwd: string, path: string, shownAs = path): Promise<NoteSource> {
  return wholeText(decodeNotes(await readNamed(cwd, path, 'notes file'), shownAs), shownAs);
}

export async function noteSources(project: Project, sides: Sides, options: CheckOptions): Promise<NoteSource[]> {
  const { root, cwd, repo } = project;
  const { head, base, loaded } = sides;
  const { files = [], pullRequest = true, commits = false } = loaded.config.notes ?? {};
  if (!base) return [];
  const named = options.notes === undefined ? undefined : pathIn(root, resolve(cwd, options.notes));
  const [before, after] = [base, head].map(({ snapshot }) => named && snapshot.contentId(named));
  // A changelog's older entries are no claims of this change, even when it is named on the command line.
  const isChangelog = named !== undefined && (files.includes(named) || (before && after && before !== after));
  const sources = await addedNotes(base.snapshot, head.snapshot, isChangelog ? [...files, named] : files);
  if (options.notes !== undefined && !isChangelog && !sources.some(({ file }) => file === named)) {
    sources.unshift(await namedNotes(cwd, options.notes, named?.startsWith('../') ? options.notes : named));
  }
  if (pullRequest && typeof options.pullRequest === 'object') {
    const templates = base.snapshot.paths.filter((path) => templatePath.test(path));
    const texts = await Promise.all(
      templates.map(async (path) => new TextDecoder().decode(await base.snapshot.read(path))),
    );
    sources.push(
      pullRequestText({ ...options.pullRequest, template: texts.length > 0 ? texts.join('\n') : undefined }),
    );
  }
  if (commits && repo) sources.push(...(await repo.messagesSince(base.commit)).map(commitText));
  return sources;
}

/** `isPartial` says that some of the notes are out of reach, so that silence proves nothing. */
export function notesPass(
  filling: Filling,
  diff: TableDiff,
  sources: NoteSource[],
  config: NotesConfig | undefined,
  isPartial = false,
): Claims {
  const { report } = filling;
  const { supplied, verdicts, findings, claims } = checkNotes({ ...diff, sources, config });
  for (const [index, change] of report.changes.entries()) {
    const note = verdicts[index];
    if (note) change.note = isPartial && note.status === 'silent' ? { status: 'not-supplied' } : note;
  }
  filling.add(findings.filter(({ rule }) => !isPartial || rule !== 'notes/silent'));
  filling.outcome('notes', supplied ? 'ran' : 'not-supplied');
  if (isPartial) report.method.notSupplied.push("the pull request's description");
  if (!supplied) return claims;
  filling.touch('notes');
  Object.assign(report.method.thresholds, noteThresholds(config));
  return claims;
}
