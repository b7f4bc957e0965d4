import { Fault } from '../shared/fault.ts';
import type { Knob } from './knobs.ts';
import { clearSize, type Shift } from './probe.ts';
import type { Standing } from './standing.ts';

const enoughFound = 4;
const mostColumns = 24;

interface Sieve {
  probeGroup(knobs: Knob[]): Promise<Shift[] | Fault>;
  /** Also records the knob's slopes. */
  probeAlone(knob: Knob): Promise<Shift[]>;
  dismiss(knob: Knob): void;
}

interface Group {
  knobs: Knob[];
  /** Absent if the game refused the group's values, so that only its halves can tell. */
  shifts?: Shift[];
}

/** The values of one field mostly pull the same way, so they do not cancel. With too many fields, coarser groups must do. */
function columnsOf(knobs: readonly Knob[]): Knob[][] {
  const folderOf = ({ file }: Knob): string => file.replace(/[^/]*$/, '');
  const keys = [
    (knob: Knob): string => `${knob.file}:${knob.field}`,
    (knob: Knob): string => `${folderOf(knob)}:${knob.field}`,
    (knob: Knob): string => `${knob.file}:${knob.entity}`,
  ];
  const keyOf = keys.find((key) => new Set(knobs.map(key)).size <= mostColumns) ?? folderOf;
  const columns = new Map<string, Knob[]>(knobs.map((knob) => [keyOf(knob), []]));
  for (const knob of knobs) columns.get(keyOf(knob))!.push(knob);
  return [...columns.values()];
}

/**
 * Finds the few strongest knobs among many by sequential bifurcation (Bettonvil and Kleijnen): a whole column is moved
 * in one copy, a column with no effect is dismissed, and the most promising group is halved. One half is played, and
 * the other is the difference.
 */
export async function sift(knobs: readonly Knob[], needy: readonly Standing[], sieve: Sieve): Promise<void> {
  const strength = (shifts: Shift[]): number => Math.hypot(...shifts.map(({ size }, at) => size / needy[at]!.unit));
  const promise = ({ knobs, shifts }: Group): number => (shifts ? strength(shifts) / knobs.length ** 0.75 : Infinity);
  const open: Group[] = [];
  const found: number[] = [];

  const visit = async (group: Knob[]): Promise<Shift[] | undefined> => {
    if (group.length === 1) {
      const shifts = await sieve.probeAlone(group[0]!);
      if (strength(shifts) > 0) found.push(strength(shifts));
      return shifts;
    }
    const shifts = await sieve.probeGroup(group);
    if (shifts instanceof Fault) return void open.push({ knobs: group });
    if (shifts.some(clearSize)) open.push({ knobs: group, shifts });
    else group.forEach((knob) => sieve.dismiss(knob));
    return shifts;
  };

  for (const column of columnsOf(knobs)) await visit(column);

  for (;;) {
    const group = open.sort((a, b) => promise(a) - promise(b)).pop();
    if (!group || found.length >= enoughFound || promise(group) < Math.max(0, ...found) / 2) return;
    const [first, second] = [group.knobs.slice(0, group.knobs.length >> 1), group.knobs.slice(group.knobs.length >> 1)];
    if (first.length === 0) {
      await visit(second);
      continue;
    }
    const half = await visit(first);
    const rest = half && group.shifts?.map(({ size, error }, at) => ({ size: size - half[at]!.size, error }));
    if (!rest) await visit(second);
    else if (rest.some(clearSize) || !half.some(clearSize)) open.push({ knobs: second, shifts: rest });
    else second.forEach((knob) => sieve.dismiss(knob));
  }
}
