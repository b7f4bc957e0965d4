import type { Change } from '../change.ts';
import { isIgnored } from '../ignore.ts';
import { rootSpot } from '../spot.ts';
import type { Table } from '../tree.ts';
import { foldAnchors } from './anchors.ts';
import { foldColumns } from './columns.ts';
import { compare, type Difference, spotOf, wholes } from './compare.ts';
import { changeOf } from './describe.ts';
import { joinMoves } from './moves.ts';
import { traceParents } from './parents.ts';

export type Located = Difference & { change: Change };

export function isUnchanged(old: Table | undefined, fresh: Table): boolean {
  return old?.format === fresh.format && Buffer.compare(old.bytes, fresh.bytes) === 0;
}

/** Every difference between two sides, with the change that it is reported as. Tables pair by file. */
export function differencesOf(before: readonly Table[], after: readonly Table[]): Located[] {
  const olds = new Map(before.map((table) => [table.file, table]));
  const found: Difference[] = [];
  for (const table of after) {
    const old = olds.get(table.file);
    olds.delete(table.file);
    if (!old) for (const whole of wholes(rootSpot(table))) found.push({ after: whole });
    else if (!isUnchanged(old, table)) compare(rootSpot(old), rootSpot(table), found);
  }
  for (const old of olds.values()) for (const whole of wholes(rootSpot(old))) found.push({ before: whole });

  const differences = foldColumns(foldAnchors(joinMoves(found).filter((one) => !isIgnored(spotOf(one)))));
  traceParents(differences, before, after);
  return differences.map((difference) => ({ ...difference, change: changeOf(difference) }));
}

/** What tells a change from every other of its diff. */
export function changeKey({ kind, address }: Change): string {
  return `${kind} ${address}`;
}
