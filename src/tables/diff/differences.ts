import { Fault } from '../../shared/fault.ts';
import { countText } from '../../shared/figures.ts';
import type { Change } from '../change.ts';
import { isIgnored } from '../ignore.ts';
import { changeWeight, collectEarly, keptBy, roomBeside } from '../limits.ts';
import { rootSpot } from '../spot.ts';
import type { Table } from '../tree.ts';
import { foldAnchors } from './anchors.ts';
import { foldColumns } from './columns.ts';
import { type Compare, compare, type Difference, type Found, spotOf, wholes } from './compare.ts';
import { changeOf } from './describe.ts';
import { joinMoves } from './moves.ts';
import { traceParents } from './parents.ts';

export type Located = Difference & { change: Change };

export function isUnchanged(old: Table | undefined, fresh: Table): boolean {
  return old?.format === fresh.format && Buffer.compare(old.bytes, fresh.bytes) === 0;
}

/** Fills lists with differences, and refuses once they hold more between them than fit beside `kept` bytes. */
function limitedLists(kept: number): (list: Difference[]) => Found {
  const most = roomBeside(kept);
  let count = 0;
  return (list) => ({
    push(difference) {
      // An ignored value that came or went is kept for now, since it may turn out to have moved.
      if (difference.before && difference.after && isIgnored(difference.after)) return;
      collectEarly(kept + ++count * changeWeight);
      if (count > most) {
        const { file } = spotOf(difference).table;
        throw new Fault({
          file,
          message: `${file} brings the changes past ${countText(most)}, the limit that memory sets for tables of this size.`,
          fix: 'Make the change in several steps, or leave generated values out with ignore: in the tables entry.',
        });
      }
      list.push(difference);
    },
  });
}

/**
 * Every difference between two sides, with the change that it is reported as. Tables pair by file.
 * `taken` is the memory that is in use apart from these tables.
 */
export function differencesOf(before: readonly Table[], after: readonly Table[], taken = 0): Located[] {
  const into = limitedLists(taken + keptBy(before, after));
  const compared: Compare = (was, now) => {
    const own: Difference[] = [];
    compare(was, now, into(own));
    return own;
  };
  const olds = new Map(before.map((table) => [table.file, table]));
  const all: Difference[] = [];
  const found = into(all);
  for (const table of after) {
    const old = olds.get(table.file);
    olds.delete(table.file);
    if (!old) for (const whole of wholes(rootSpot(table))) found.push({ after: whole });
    else if (!isUnchanged(old, table)) compare(rootSpot(old), rootSpot(table), found);
  }
  for (const old of olds.values()) for (const whole of wholes(rootSpot(old))) found.push({ before: whole });

  const heeded = joinMoves(all, compared).filter((one) => !isIgnored(spotOf(one)));
  const differences = foldColumns(foldAnchors(heeded), compared);
  traceParents(differences, before, after);
  return differences.map((difference) => ({ ...difference, change: changeOf(difference) }));
}

/** What tells a change from every other of its diff. */
export function changeKey({ kind, address }: Change): string {
  return `${kind} ${address}`;
}
