import { tableRules } from '../../config/sections/tables.ts';
import { countText } from '../../shared/figures.ts';
import { type Finding, findingsOf } from '../../shared/finding.ts';
import { checkMemory } from '../limits.ts';
import type { Table } from '../tree.ts';

export const finding = findingsOf(tableRules);

/** A structural fault of one side. `id` stays the same when the fault moves to another line. */
export interface Flaw {
  id: string;
  finding: Finding;
  /** How bad it is, such as the number of copies of a key. */
  size?: number;
}

const mostShown = 25;
/** Bytes of memory for a flaw that both sides have. */
const flawWeight = 1200;

/** Refuses a table that has more faults of one kind than there is memory to list, as when every row has it. */
export function checkFlawCount(table: Table, count: number, what: string): void {
  const need = 2 * table.weight.kept + count * flawWeight;
  const fix = 'Correct those rows, or the header or key: that they are read by.';
  checkMemory(need, `the ${countText(count)} ${what} of ${table.file}`, fix, table.file);
}

/** Sets the head's flaws against the base's. One that the base already had is only a warning. */
export function withTrend(head: readonly Flaw[], base: readonly Flaw[] | undefined): Finding[] {
  if (!base) return head.map((flaw) => flaw.finding);
  const known = new Map(base.map((flaw) => [flaw.id, flaw.size ?? 1]));
  return head.map(({ id, finding, size = 1 }): Finding => {
    const was = known.get(id);
    if (was === undefined || size > was) return { ...finding, trend: was === undefined ? 'new' : 'worse' };
    return { ...finding, severity: 'warn', trend: 'standing' };
  });
}

/** Keeps the first findings of each rule, file and trend, and counts the rest on the last one kept. */
export function abridged(findings: readonly Finding[]): Finding[] {
  const groups = new Map<string, Finding[]>();
  for (const one of findings) {
    const group = `${one.rule} ${one.file} ${one.trend} ${one.severity}`;
    if (!groups.get(group)?.push(one)) groups.set(group, [one]);
  }
  return [...groups.values()].flatMap((group) => {
    const rest = group.length - mostShown;
    return group
      .slice(0, mostShown)
      .map((one, at) =>
        rest > 0 && at === mostShown - 1
          ? { ...one, message: `${one.message} The file has ${countText(rest)} more like this.` }
          : one,
      );
  });
}
