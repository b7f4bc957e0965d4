import type { LoadedConfig } from '../config/load.ts';
import type { Config } from '../config/schema.ts';
import type { Snapshot } from '../git/snapshot.ts';
import { Fault, type Problem } from '../shared/fault.ts';
import type { Files } from '../shared/files.ts';
import { nearest } from '../shared/suggest.ts';
import { parseAssignment } from '../tables/address.ts';
import { editTables } from '../tables/edit.ts';
import { checkMemory, keptBy, withCopies } from '../tables/limits.ts';
import { isTable, loadTables, readTable } from '../tables/load.ts';
import type { Table } from '../tables/tree.ts';

/** One version of the game, with its tables read. */
export interface Version {
  snapshot: Snapshot;
  tables: Table[];
  unreadable: (Problem & { rule: string })[];
}

function filesWhere(files: Files, keep: (path: string) => boolean): Files {
  return { paths: files.paths.filter(keep), read: (path) => files.read(path), size: (path) => files.size(path) };
}

/** The tables of the tree under judgement, where a pattern that matches nothing is a mistake. */
export async function readHead(snapshot: Snapshot, { config, locate }: LoadedConfig): Promise<Version> {
  const specs = config.tables ?? [];
  const { tables, unreadable, unmatched } = await loadTables(snapshot, specs);
  if (unmatched.length === 0) return { snapshot, tables, unreadable };
  throw new Fault(
    unmatched.map((index) => {
      const spec = specs[index]!;
      const pattern = typeof spec === 'object' ? spec.files : spec;
      const candidates = snapshot.paths.filter(isTable);
      const near = nearest(pattern, candidates) ?? candidates.find((path) => path.endsWith(`/${pattern}`));
      const advice = 'Paths are relative to the repository root, and files that git ignores are not seen.';
      const fix = near === undefined ? advice : `Did you mean "${near}"? ${advice}`;
      return { ...locate('tables', index), message: `The tables pattern "${pattern}" matches no file.`, fix };
    }),
  );
}

/** Another version's tables, read the same way as those of `like`. A file that is equal in both is read once. */
export async function readLike(snapshot: Snapshot, config: Config, like: Version): Promise<Version> {
  const same = like.tables.filter(({ file }) => snapshot.contentId(file) === like.snapshot.contentId(file));
  const known = new Set(same.map(({ file }) => file));
  const { tables, unreadable } = await loadTables(
    filesWhere(snapshot, (path) => !known.has(path)),
    config.tables ?? [],
  );
  return { snapshot, tables: inOrderOf(like.tables, [...same, ...tables]), unreadable };
}

function inOrderOf(model: readonly Table[], tables: Table[]): Table[] {
  const order = new Map(model.map(({ file }, index) => [file, index]));
  return tables.sort((a, b) => (order.get(a.file) ?? model.length) - (order.get(b.file) ?? model.length));
}

/** A copy with some table files replaced. `others` gives the options of any file that the version lacks. */
export async function withFiles(
  version: Version,
  edits: ReadonlyMap<string, Uint8Array | null>,
  others: readonly Table[] = [],
): Promise<Version> {
  const tables = version.tables.filter(({ file }) => !edits.has(file));
  for (const [file, bytes] of edits) {
    const model = [...version.tables, ...others].find((table) => table.file === file);
    if (bytes && model) tables.push(await readTable(file, bytes, model.options));
  }
  return { ...version, snapshot: version.snapshot.withEdits(edits), tables: inOrderOf(version.tables, tables) };
}

/** A copy with `ADDRESS=VALUE` assignments made. `others` are the tables that are in memory beside the version's. */
export async function withValues(
  version: Version,
  assignments: readonly string[] = [],
  others: readonly Table[] = [],
): Promise<Version> {
  if (assignments.length === 0) return version;
  const edits = await editTables(readable(version).tables, assignments.map(parseAssignment));
  const { kept, passing } = withCopies(
    keptBy(version.tables, others),
    version.tables.filter(({ file }) => edits.has(file)),
  );
  checkMemory(kept + passing, 'the copy for --set', 'Make the edit in the file, with `balance-gate set`.');
  return withFiles(version, edits);
}

/** For commands that have no report to put an unreadable table in. */
export function readable(version: Version): Version {
  if (version.unreadable.length > 0) throw new Fault(version.unreadable);
  return version;
}
