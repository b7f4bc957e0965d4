import { someOf } from '../shared/lists.ts';
import type { Change } from '../tables/change.ts';
import type { Observation } from './observation.ts';

const maxCauses = 3;
/** Tracing one finding may read a whole table, so a sweep that makes thousands traces only the first. */
const maxTraced = 100;

/** An address, and the addresses of all that holds it, up to its file. */
export function holdersOf({ address, file }: Change): string[] {
  const cuts = [...address.matchAll(/[.[]/g)].map((cut) => cut.index).filter((index) => index > file.length + 1);
  return [address, ...cuts.map((index) => address.slice(0, index)), file];
}

/** Each renamed row's old key, by its new one. */
export function formerNames(changes: readonly Change[]): Map<string, string> {
  const renames = changes.filter((change) => change.renamedFrom !== undefined);
  return new Map(renames.map(({ before, after }) => [String(after), String(before)]));
}

/** What became of the entry that a reference names. */
function lossOf(name: string, changes: readonly Change[]): string {
  const renamed = changes.find(({ renamedFrom, before }) => renamedFrom !== undefined && String(before) === name);
  if (renamed) return ` This change renames it to "${renamed.after}" at ${renamed.file}:${renamed.line}.`;
  const removed = changes.find(
    ({ kind, field, entity, address }) =>
      kind === 'removed' && field === '' && (entity === name || address.endsWith(`:${name}`)),
  );
  return removed ? ` This change removes ${removed.address}.` : '';
}

/** Words the changes behind an observation: values that it read, and those in a row it read that `formulas` name. */
export function causeFinder(changes: readonly Change[], formulas: string): (seen: Observation) => string {
  const byAddress = new Map<string, Change[]>();
  for (const change of changes.filter(({ kind, field }) => kind === 'changed' && field !== '')) {
    const named = formulas.includes(change.field.split(/[.[]/)[0]!);
    for (const address of named ? holdersOf(change) : [change.address]) {
      if (!byAddress.get(address)?.push(change)) byAddress.set(address, [change]);
    }
  }
  let traced = 0;
  return (seen) => {
    if (traced++ >= maxTraced) return '';
    if (seen.lacks !== undefined) return lossOf(seen.lacks, changes);
    const causes = [...new Set(seen.reads?.().flatMap((address) => byAddress.get(address) ?? []))];
    const shown = causes.map(({ address, before, after }) => `${address} ${before ?? 'empty'} → ${after ?? 'empty'}`);
    return causes.length === 0 ? '' : ` Changed: ${someOf(shown, maxCauses)}.`;
  };
}
