import { Fault } from '../shared/fault.ts';
import { parseAddress } from './address.ts';
import type { Change } from './change.ts';
import { type Difference, spotOf, wholes } from './diff/compare.ts';
import { tagName } from './diff/describe.ts';
import { changeKey, differencesOf, type Located } from './diff/differences.ts';
import { splice } from './encoding.ts';
import { isValueSpot } from './find.ts';
import { formatOfExtension } from './formats/index.ts';
import { Grid } from './grid/grid.ts';
import { isCode } from './source-code.ts';
import { addressOf, rootSpot, sourceOf } from './spot.ts';
import type { Table } from './tree.ts';
import { undoInGrid } from './undo/grid.ts';
import { undoInJson } from './undo/json.ts';
import { type Write, writeValues } from './write.ts';

const isRebuilt = (format = ''): boolean => /^([ct]sv|json[c5]?)$/.test(format);

/** A changed value can be undone in any format. What came, went or was renamed can in CSV, TSV and JSON. */
export function canRevert(change: Change): boolean {
  const { file, kind, field, address, before, after, via } = change;
  if (isRebuilt(formatOfExtension(file))) return true;
  const isValue = kind === 'changed' && field !== '' && before !== undefined && after !== undefined;
  return isValue && via === undefined && !parseAddress(address).path.includes('*') && !field.endsWith(tagName);
}

function writeFor({ before, after, renamed }: Difference): Write[] {
  if (!isValueSpot(before) || !isValueSpot(after) || renamed || after.via !== undefined) return [];
  // Code has many spellings of a value, and the old one is known to work.
  const keepsText = isCode(after.table.format) && before.table.file === after.table.file && before.via === undefined;
  return [
    { node: after.node, value: before.node.value, text: keepsText ? sourceOf(before.table, before.node) : undefined },
  ];
}

async function undo(table: Table, differences: readonly Difference[]): Promise<Uint8Array> {
  const writes = differences.flatMap(writeFor);
  if (writes.length === differences.length) return writeValues(table, writes);
  const { root, format, text, file } = table;
  if (!(root instanceof Grid) && !format.includes('json')) {
    const spot = spotOf(differences.find((difference) => writeFor(difference).length === 0) as Difference);
    throw new Fault({
      file,
      line: spot.line,
      message: `${addressOf(spot)} cannot be undone apart from the rest of its file.`,
    });
  }
  const undone = root instanceof Grid ? undoInGrid(table, root, differences) : undoInJson(table, differences);
  return splice(table, [{ span: [0, text.length], text: undone }]);
}

const diffs = new WeakMap<readonly Table[], { before: readonly Table[]; differences: Located[] }>();

/** The head's files with just these changes undone. `null` stands for a file that is then gone. */
export async function revertChanges(
  before: readonly Table[],
  after: readonly Table[],
  changes: readonly Change[],
): Promise<Map<string, Uint8Array | null>> {
  // The search for causes reverts many subsets of one diff.
  const known = diffs.get(after);
  const differences = known?.before === before ? known.differences : differencesOf(before, after);
  diffs.set(after, { before, differences });

  const wanted = new Set(changes.map(changeKey));
  const fileOf = ({ after: fresh, within, change }: Located): string =>
    (fresh ?? within?.after)?.table.file ?? change.file;
  const chosen = differences.filter(({ change }) => wanted.has(changeKey(change)));
  const files = new Map<string, Uint8Array | null>();
  for (const file of new Set(chosen.map(fileOf))) {
    const own = chosen.filter((difference) => fileOf(difference) === file);
    const [old, fresh] = [before, after].map((side) => side.find((table) => table.file === file));
    if (old && fresh) {
      const isWhole = own.length === differences.filter((difference) => fileOf(difference) === file).length;
      const needsBase = old.root.kind !== fresh.root.kind || (isWhole && !own.every(({ change }) => canRevert(change)));
      files.set(file, needsBase ? old.bytes : await undo(fresh, own));
      continue;
    }
    // Some of a new or deleted file's rows may have moved there or away, and those stay as they are.
    const table = (old ?? fresh) as Table;
    const undone = new Set(own.filter((one) => !one.before || !one.after).map(({ change }) => change.address));
    const others = wholes(rootSpot(table)).filter((spot) => !undone.has(addressOf(spot)));
    if (others.length === 0) files.set(file, old ? old.bytes : null);
    else files.set(file, await undo(table, old ? others.map((spot) => ({ after: spot })) : own));
  }
  return files;
}
