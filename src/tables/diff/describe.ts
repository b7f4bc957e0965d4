import { formatAddress } from '../address.ts';
import type { Change } from '../change.ts';
import { GridRow } from '../grid/grid.ts';
import { unquote } from '../grid/records.ts';
import { identityOf } from '../identity.ts';
import { isMapping, valueOf } from '../nodes.ts';
import { addressOf, entityOf, fieldOf, pathOf, sourceOf, type Spot } from '../spot.ts';
import { movedNumbers } from '../text-numbers.ts';
import { type Difference, spotOf } from './compare.ts';

/** A number's spelling, where that says more than the number: `15%`, `1,200` or `0x10`, but not `3.0`. */
function writtenOf(spot: Spot | undefined): string | undefined {
  if (spot?.node.kind !== 'scalar' || typeof spot.node.value !== 'number') return undefined;
  const written = unquote(sourceOf(spot.table, spot.node)).trim();
  return /^[-+]?\d*\.?\d*$/.test(written) ? undefined : written;
}

/** Whether a spot holds the key of its entity, or a part of it. */
function isKeyOf(spot: Spot): boolean {
  const list = spot.parent?.parent?.node;
  if (list?.kind !== 'list' || spot.owner.depth !== spot.depth - 1) return false;
  const { fields, declared } = identityOf(list, spot.table.options);
  // A column of text that only happens to be unique names its row, but a number does not.
  return fields.includes(spot.key ?? '') && (declared || typeof valueOf(spot.node) === 'string');
}

/** A whole column's address has `*` for the row, and its entity is the collection. */
function columnPlace(spot: Spot): Pick<Change, 'line' | 'address' | 'entity'> {
  const { parent: collection, depth, node } = entityOf(spot);
  return {
    line: node instanceof GridRow ? node.grid.line : spot.line,
    address: formatAddress({ file: spot.table.file, path: pathOf(spot).with(depth - 1, '*') }),
    entity: collection?.key ?? collection?.owner.name ?? '',
  };
}

/** The field under which a mapping's tag is reported. */
export const tagName = '(tag)';

function valuesOf({ before, after, renamed, retagged, rows }: Difference): Partial<Change> {
  if (retagged && isMapping(before?.node) && isMapping(after?.node)) {
    return { field: `${fieldOf(after)} ${tagName}`.trim(), before: before.node.tag ?? '', after: after.node.tag ?? '' };
  }
  if (renamed) return { before: before?.key, after: after?.key, renamedFrom: rows ? undefined : before?.owner.name };
  const [old, fresh] = [valueOf(before?.node), valueOf(after?.node)];
  if (rows?.some((row) => valueOf(spotOf(row).node) !== (after ? fresh : old))) return {};
  const written = defined({ before: writtenOf(before), after: writtenOf(after) });
  const isRename = before && after && isKeyOf(after);
  const inText = typeof old === 'string' && typeof fresh === 'string' && !isRename ? movedNumbers(old, fresh) : [];
  return {
    before: old,
    after: fresh,
    written: Object.keys(written).length > 0 ? written : undefined,
    numbers: inText?.length ? inText : undefined,
    renamedFrom: isRename ? (before.owner.name === after.owner.name ? String(old) : before.owner.name) : undefined,
  };
}

function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

/** A function or a block of text is one value, however long. Its change is shown on the first line that is new. */
function linesIntoValue({ before, after }: Difference): number {
  if (before?.node.kind !== 'scalar' || after?.node.kind !== 'scalar') return 0;
  if (after.table.format === 'xlsx') return 0;
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  const old = linesOf(sourceOf(before.table, before.node));
  return Math.max(
    0,
    linesOf(sourceOf(after.table, after.node)).findIndex((line, at) => line !== old[at]),
  );
}

export function changeOf(difference: Difference): Change {
  const spot = spotOf(difference);
  return defined({
    file: spot.table.file,
    line: spot.line + linesIntoValue(difference),
    address: addressOf(spot),
    entity: spot.owner.name,
    ...(difference.rows && columnPlace(spot)),
    field: fieldOf(spot),
    kind: !difference.before ? 'added' : difference.after ? 'changed' : 'removed',
    ...valuesOf(difference),
    via: difference.after?.via,
    inheritedBy: difference.inheritedBy?.map(defined),
  });
}
