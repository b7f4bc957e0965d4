import { groupBy } from '../../shared/group-by.ts';
import { childNodes, sameValue } from '../nodes.ts';
import type { Node } from '../tree.ts';
import { isBorrowed, membersOf, type Part } from './part.ts';

const keptIn = (part: Part): Part[] => membersOf(part).filter(({ dropped }) => !dropped);
const keyOf = ({ renamedTo, key }: Part): string | undefined => renamedTo?.key ?? key;

/** A table that only its members imply, such as TOML's `units` in `[[units]]`, goes with the last of them. */
function mayVanish(part: Part): boolean {
  return part.inside !== undefined && !part.node.extent && keptIn(part).every(mayVanish);
}

/** XML and MiniYAML do not tell a list of one from its item, or a node with no children from its value. */
function holdsLoosely(part: Part, node: Node): boolean {
  const { kind } = part.inside?.as ?? part.node;
  const [members, [sole, second]] = [keptIn(part), childNodes(node)];
  if (node.kind === 'list' && sole && !second) return holds(part, sole);
  const [only] = members;
  if (!only) return kind !== 'scalar' && node.kind === 'scalar' && node.value === '';
  return members.length === 1 && (kind === 'list' || only.key === 'value') && holds(only, node);
}

function holdsEntries(members: Part[], { entries }: Node & { kind: 'mapping' }): boolean {
  const found = groupBy(entries, ({ key }) => key);
  const areAllFound = members.every((member) => {
    const entry = found.get(keyOf(member) ?? '')?.shift();
    return entry ? holds(member, entry.node) : mayVanish(member);
  });
  return areAllFound && [...found.values()].flat().every(({ node }) => isBorrowed(node));
}

/** Whether a parsed copy is what was planned. What an alias holds follows from its anchor, which is checked in its place. */
export function holds(part: Part, node: Node): boolean {
  const planned = part.inside?.as ?? part.node;
  if (planned.via !== undefined && !part.exact) return node.via === planned.via;
  if (planned.kind !== node.kind) {
    const { format } = part.table;
    if (format === 'xml' || format === 'miniyaml') return holdsLoosely(part, node);
    // Lua writes an empty list as it does an empty mapping.
    const areEmpty = keptIn(part).length + childNodes(node).length === 0;
    return format === 'lua' && areEmpty && planned.kind !== 'scalar' && node.kind !== 'scalar';
  }
  if (planned.kind === 'scalar' || node.kind === 'scalar') {
    return planned.kind === 'scalar' && node.kind === 'scalar' && sameValue((part.write ?? planned).value, node.value);
  }
  const members = keptIn(part).filter((member) => member.exact || !isBorrowed(member.node));
  if (node.kind === 'mapping') {
    return planned.kind === 'mapping' && (part.retaggedTo ?? planned.tag) === node.tag && holdsEntries(members, node);
  }
  const items = node.items.filter((item) => !isBorrowed(item));
  return items.length === members.length && members.every((member, at) => holds(member, items[at] as Node));
}
