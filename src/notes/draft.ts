import type { NotesInput } from './check.ts';
import { memoryFor } from './limits.ts';
import { type Drafted, drafted } from './lines.ts';
import { type Thing, addTo, catalogOf } from './match/catalog.ts';
import { needsNote } from './match/subject.ts';
import { settingsOf } from './settings.ts';

/** Markdown notes for every change that needs one, grouped by entity. Empty when none does. */
export function draftNotes(input: Omit<NotesInput, 'sources'>, style: 'bullets' | 'table'): string {
  const settings = settingsOf(input.config);
  const catalog = catalogOf(input, input.changes, settings, memoryFor(input));
  const sweeps = new Map(input.sweeps.map((sweep) => [sweep.id, sweep]));
  const byThing = new Map<Thing, Drafted[]>();
  for (const change of input.changes.filter((each) => needsNote(each, sweeps, settings))) {
    const thing = catalog.thingOf(change.file, change.entity, change.address);
    addTo(byThing, thing, drafted(change, thing.title));
  }
  const groups = [...byThing.values()];
  if (groups.length === 0) return '';
  if (style === 'bullets') {
    return groups
      .map((group) => `${group[0]?.heading}\n\n${group.map(({ bullet }) => `${bullet}\n`).join('')}`)
      .join('\n');
  }
  const rows = groups.flat().map(({ row }) => `${row}\n`);
  return `| Entity | Field | Old | New | Change |\n| --- | --- | --: | --: | --: |\n${rows.join('')}`;
}
