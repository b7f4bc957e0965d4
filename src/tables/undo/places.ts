import type { Difference } from '../diff/compare.ts';
import { matchEntries, matchItems } from '../diff/match.ts';
import { childNodes } from '../nodes.ts';
import type { Node } from '../tree.ts';

export type Pair = NonNullable<Difference['within']>;

/** Where the members of the base's container are in the head's, by their old positions. −1 is nowhere. */
interface Places {
  now: Int32Array;
  /** The place of the nearest member that stayed, from this one up. Order can matter to a game, so it goes back there. */
  above: Int32Array;
}

const known = new WeakMap<Node, Places & { old: Node }>();

export function placesIn({ before, after }: Pair): Places {
  const [old, fresh] = [before.node, after.node];
  const found = known.get(fresh);
  if (found?.old === old) return found;
  let partners: Int32Array | undefined;
  if (old.kind === 'list' && fresh.kind === 'list') ({ partners } = matchItems(old, fresh, before.table, after.table));
  if (old.kind === 'mapping' && fresh.kind === 'mapping') ({ partners } = matchEntries(old.entries, fresh.entries));
  const now = new Int32Array(childNodes(old).length).fill(-1);
  partners?.forEach((was, at) => was >= 0 && (now[was] = at));
  let last = -1;
  const places = { old, now, above: now.map((at) => (last = at < 0 ? last : at)) };
  known.set(fresh, places);
  return places;
}
