import type { Difference } from '../diff/compare.ts';
import { isValueSpot, type ValueSpot } from '../find.ts';
import { shorthandSpans } from '../formats/scripts/spell.ts';
import { type Grid, isGridCell } from '../grid/grid.ts';
import { isCode } from '../source-code.ts';
import { sourceOf } from '../spot.ts';
import type { Write } from '../write.ts';

const word = /^(["']?)[\w.:%+-]+\1$/;
/** In these, what may stand around a value depends on its type or its quotes. */
const untyped = /^(hjson|ini|miniyaml|xml)$/;

export function areSpelledAlike(a: Grid, b: Grid): boolean {
  const marksDiffer = a.mark.certain && b.mark.certain && a.mark.decimalComma !== b.mark.decimalComma;
  return a.separator === b.separator && a.worksheet === undefined && !marksDiffer;
}

/** Whether the old characters can stand in the place of the new. A game may tell `5` from `5.0`, or `inf` from "inf". */
function fits(before: ValueSpot, after: ValueSpot): boolean {
  const [old, fresh, { format }] = [before.node, after.node, after.table];
  if (isGridCell(old) && isGridCell(fresh)) return areSpelledAlike(old.row.grid, fresh.row.grid);
  // Code has many spellings of a value, and the old one is known to work.
  if (isCode(format)) return before.table.file === after.table.file && before.via === undefined;
  const [was, is] = [sourceOf(before.table, old), sourceOf(after.table, fresh)];
  if (before.table.format !== format || !word.test(was)) return false;
  if (!untyped.test(format)) return /^.+$/.test(is);
  return word.exec(was)?.[1] === word.exec(is)?.[1] && typeof old.value === typeof fresh.value;
}

/** Godot can only name a resource that the file lists, so a reference may have to come back with its listing. */
function needsListing(before: ValueSpot, after: ValueSpot): boolean {
  const [was, is] = [before, after].map(({ node }) => node.extent?.also?.layout === 'listing');
  return was !== is || (was === true && !after.table.text.includes(`"${before.node.value}"`));
}

/** The write that undoes a difference, if it is no more than one value in the place of another. */
export function writeFor({ before, after, renamed }: Difference): Write | undefined {
  if (!isValueSpot(before) || !isValueSpot(after) || renamed || after.via !== undefined) return undefined;
  if (needsListing(before, after)) return undefined;
  const key = shorthandSpans.has(after.node.span) ? `${sourceOf(after.table, after.node)}: ` : '';
  const text = fits(before, after) ? key + sourceOf(before.table, before.node) : undefined;
  return { node: after.node, value: before.node.value, text };
}
