import { Fault } from '../../shared/fault.ts';
import type { Difference } from '../diff/compare.ts';
import { splice } from '../encoding.ts';
import type { Table, TextFormat } from '../tree.ts';
import { holds } from './holds.ts';
import { Inexact } from './inexact.ts';
import { Plan } from './plan.ts';
import { spliced, splicesOf } from './splices.ts';
import { writeFor } from './writes.ts';

/**
 * A table with members cut out of its text or copied in from the base's. The result is parsed again, and stands only
 * if it holds just what was planned.
 */
export async function undoInText(
  table: Table,
  format: TextFormat,
  differences: readonly Difference[],
): Promise<Uint8Array | undefined> {
  try {
    const plan = new Plan(table);
    const single = differences.flatMap((one) => one.rows?.map((row) => ({ ...row, renamed: one.renamed })) ?? one);
    for (const difference of single.sort((a, b) => (a.before?.index ?? 0) - (b.before?.index ?? 0))) {
      const write = writeFor(difference);
      if (write && difference.after) plan.write(difference.after, write);
      else plan.undo(difference);
    }
    if (plan.root.dropped) return undefined;
    const span = [0, table.text.length] as const;
    const text = spliced(table.text, span, splicesOf(plan.root, format));
    const words = new Set(plan.undeclared.length > 0 ? text.match(/[\p{ID_Continue}$]+/gu) : []);
    if (plan.undeclared.some((name) => words.has(name))) return undefined;
    const isExact = text !== table.text && holds(plan.root, format.parse({ ...table, text }));
    return isExact ? await splice(table, [{ span, text }]) : undefined;
  } catch (error) {
    if (error instanceof Inexact || error instanceof Fault) return undefined;
    throw error;
  }
}
