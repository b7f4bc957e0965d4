import type { Change, Sweep } from './change.ts';
import { differencesOf, type Located } from './diff/differences.ts';
import { scaledColumns } from './diff/scaling.ts';
import type { Table } from './tree.ts';

/** What changed between two sides, in the designer's terms. Order, layout and spelling are no change. */
export function diffTables(
  before: readonly Table[],
  after: readonly Table[],
  taken = 0,
): { changes: Change[]; sweeps: Sweep[] } {
  const differences = differencesOf(before, after, taken);
  const sweeps: Sweep[] = [];
  const addSweep = (members: Change[], details: Pick<Sweep, 'kind' | 'count' | 'factor'>): void => {
    const { file, line, field } = members[0] as Change;
    const id = `sweep-${sweeps.length + 1}`;
    sweeps.push({ id, file, line, field, ...details });
    for (const change of members) change.sweep = id;
  };

  for (const { change, rows } of differences) {
    if (rows && change.kind !== 'changed') addSweep([change], { kind: `field-${change.kind}`, count: rows.length });
  }
  for (const { factor, members } of scaledColumns(differences)) {
    const changes = (members as Located[]).map(({ change }) => change);
    addSweep(changes, { kind: 'scaled', count: members.length, factor });
  }
  return { changes: differences.map(({ change }) => change), sweeps };
}
