import { Fault } from '../../shared/fault.ts';
import type { Files } from '../../shared/files.ts';
import type { Change, Sweep } from '../../tables/change.ts';
import { diffTables } from '../../tables/diff.ts';
import { inspectTables } from '../../tables/inspect.ts';
import type { Table } from '../../tables/tree.ts';
import type { Filling } from '../filling.ts';
import type { Version } from '../version.ts';

type Read = Pick<Version, 'tables' | 'unreadable'>;

export interface TableDiff {
  before: readonly Table[];
  after: readonly Table[];
  changes: Change[];
  sweeps: Sweep[];
}

/** A table that one side cannot read is left out of both, or all its rows would seem to have come or gone. */
export function diffOf(base: Read, head: Read): TableDiff {
  const lost = new Set([...base.unreadable, ...head.unreadable].map(({ file }) => file));
  const [before = [], after = []] = [base, head].map(({ tables }) => tables.filter(({ file }) => !lost.has(file)));
  return { before, after, ...diffTables(before, after) };
}

/** The diff and its likely accidents. Gives nothing if a structural fault makes the later passes pointless. */
export async function tablesPass(
  filling: Filling,
  head: Read,
  base: Read | undefined,
  context: { files?: Files; history?: Parameters<typeof inspectTables>[0]['history'] },
): Promise<TableDiff | undefined> {
  const diff = base ? diffOf(base, head) : { before: [], after: head.tables, changes: [], sweeps: [] };
  const { changes, sweeps } = diff;
  filling.report.changes = changes.map((change) => ({ ...change, note: { status: 'not-supplied' } }));
  filling.report.sweeps = sweeps;
  if (changes.length > 0) filling.touch('tables');
  filling.outcome('tables', head.tables.length + head.unreadable.length > 0 ? 'ran' : 'not-supplied');
  filling.add(await inspectTables({ before: base?.tables, after: head.tables, changes, ...context }));

  const stillLost = new Set(head.unreadable.map(({ file }) => file));
  filling.add(
    (base?.unreadable ?? [])
      .filter(({ file }) => !stillLost.has(file))
      .map(({ rule, file = '', message }) => ({
        rule,
        severity: 'warn',
        trend: 'standing',
        subject: file,
        message: `The base's ${file} cannot be read, so its changes are not listed. ${message}`,
        file,
      })),
  );
  if (head.unreadable.length === 0) return diff;

  filling.skipReason = 'a table cannot be read';
  const named = head.unreadable.filter(({ rule }) => rule !== 'tables/unreadable');
  const found = filling.add(named.map((problem) => ({ ...problem, severity: 'error', subject: problem.file ?? '' })));
  // A conflict marker is the change's own fault, and fails it. Anything else leaves the gate unable to judge.
  const fails = found.filter(({ rule, severity }) => rule === 'tables/conflict-marker' && severity === 'error');
  const problems = head.unreadable.filter(({ file }) => !fails.some((finding) => finding.file === file));
  if (problems.length > 0)
    throw new Fault(problems.map(({ message, fix, file, line }) => ({ message, fix, file, line })));
  return undefined;
}
