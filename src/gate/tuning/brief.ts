import { Fault } from '../../shared/fault.ts';
import { parseAssignment } from '../../tables/address.ts';
import { findValue, listValues } from '../../tables/find.ts';
import { cellsOf, changedKnobs, type Knob, knobsOf, type KnobSpec } from '../../tune/knobs.ts';
import { pickedEdits } from '../../tune/redesign.ts';
import type { TuneEdit } from '../../tune/result.ts';
import type { Workshop } from '../../tune/workshop.ts';
import { diffOf } from '../passes/tables.ts';
import type { Sides } from '../sides.ts';
import { withEdits } from './workshop.ts';
import { readable, type Version } from '../version.ts';

export interface BriefOptions {
  /** `ADDRESS=VALUE` edits to make and hold. They are part of the patch. */
  set?: readonly string[];
  /** In place of the config's knobs. */
  knobs?: readonly KnobSpec[];
  /** Patterns of values that must not move, or true for every value that the change made. */
  keep?: boolean | readonly string[];
  /** The redesigns to make, by name. */
  pick?: readonly string[];
  /** Moves no knob, and tries the catalogue on every entry that is out. */
  redesign?: boolean;
}

/** What a tuning starts from, and what it may move. */
export interface Brief {
  start: Version;
  given: (Workshop['given'][number] & Pick<TuneEdit, 'source'>)[];
  knobs: Knob[];
  kept: string[];
  /** Whether the knobs are just the numbers that the change moved. */
  isDefault: boolean;
}

export async function readBrief({ head, base, loaded }: Sides, options: BriefOptions): Promise<Brief> {
  const { tables } = readable(head);
  const given = [
    ...(options.set ?? []).map((text) => ({ ...parseAssignment(text), source: 'set' as const })),
    ...pickedEdits(loaded, tables, [...new Set(options.pick)]).map((edit) => ({
      ...edit,
      source: 'redesign' as const,
    })),
  ].map(({ value, source, ...edit }) => {
    const { address, file } = findValue(tables, edit.address);
    return { address, file, value, source };
  });
  const twice = given.find(({ address }, at) => given.findIndex((other) => other.address === address) !== at);
  if (twice) throw new Fault({ message: `${twice.address} is set twice.`, fix: 'Leave one of the two edits out.' });

  const start = await withEdits(head, given);
  const { changes } = diffOf(base ?? head, start);
  const { keep = false } = options;
  if (keep === true && !base) {
    const fix = 'Name the values to keep, as in --keep Ghoul.damage, or give a base.';
    throw new Fault({ message: 'There is no base, so there is no change for --keep to hold.', fix });
  }
  const held = keep === true ? changes : (keep || []).flatMap((pattern) => cellsOf(start.tables, pattern));
  const kept = [...new Set([...given, ...held].map(({ address }) => address))];
  const keptSet = new Set(kept);
  // A whole row that was added is one change, which keeps all of its values.
  const wholes = keep === true ? changes.filter(({ kind, after }) => kind === 'added' && after === undefined) : [];
  for (const { address } of wholes.flatMap((change) => listValues(start.tables, change.address))) keptSet.add(address);

  const configured = Object.entries(loaded.config.knobs ?? {}).map(([pattern, spec]) => ({
    ...spec,
    pattern,
    place: loaded.locate('knobs', pattern),
  }));
  const named = options.knobs?.length ? options.knobs : configured;
  const isDefault = named.length === 0;
  const all = options.redesign ? [] : knobsOf(start.tables, isDefault ? changedKnobs(changes) : named, changes);
  return { start, given, kept, isDefault, knobs: all.filter(({ address }) => !keptSet.has(address)) };
}
