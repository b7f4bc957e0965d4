import type { Difference } from '../diff/compare.ts';
import { sourceOf, type Spot } from '../spot.ts';
import type { Node, Table } from '../tree.ts';

/** A node that can be changed. */
interface Draft {
  kind: Node['kind'];
  key?: string;
  text: string;
  children: Draft[];
  dropped?: boolean;
}

function textOf({ kind, text, children }: Draft): string {
  if (kind === 'scalar') return text;
  const kept = children.filter(({ dropped }) => !dropped);
  if (kind === 'list') return `[${kept.map(textOf).join(', ')}]`;
  return `{${kept.map((child) => `${JSON.stringify(child.key)}: ${textOf(child)}`).join(', ')}}\n`;
}

/** The text of a JSON table with entries, items and values as they were. Only a scratch copy gets it, so its layout is new. */
export function undoInJson(table: Table, differences: readonly Difference[]): string {
  const drafts = new Map<Node, Draft>();
  const draftOf = (from: Table, node: Node, key?: string): Draft => {
    const draft: Draft = { kind: node.kind, key, text: '', children: [] };
    if (node.kind === 'list') draft.children = node.items.map((item) => draftOf(from, item));
    else if (node.kind === 'mapping')
      draft.children = node.entries.map((entry) => draftOf(from, entry.node, entry.key));
    else {
      // A loader may tell 3.0 from 3, and an id may be too long for a double, so a number keeps its digits.
      const source = sourceOf(from, node);
      draft.text = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(source) ? source : JSON.stringify(node.value);
    }
    drafts.set(node, draft);
    return draft;
  };
  const root = draftOf(table, table.root);

  /** The draft that stands for an old container, made anew if that went too. */
  const homeOf = (old: Spot, within: Difference['within']): Draft => {
    const known = old === within?.before ? drafts.get(within.after.node) : undefined;
    if (known || !old.parent) return known ?? root;
    const { children } = homeOf(old.parent, within);
    const sameKey = (child: Draft, at: number): boolean =>
      child.key === undefined ? at === old.index : child.key === old.key;
    const found = children.find((child, at) => sameKey(child, at) && child.kind === old.node.kind && !child.dropped);
    const home = found ?? { kind: old.node.kind, key: old.key, text: '', children: [] };
    if (!found) children.push(home);
    return home;
  };

  const single = differences.flatMap((one) => one.rows?.map((row) => ({ ...row, renamed: one.renamed })) ?? one);
  for (const { before, after, renamed } of single) {
    const draft = after && drafts.get(after.node);
    if (!draft) continue;
    if (!before) draft.dropped = true;
    else if (renamed) draft.key = before.key;
    else Object.assign(draft, draftOf(before.table, before.node, draft.key));
  }
  for (const { before, after, within } of single.toSorted((a, b) => (a.before?.index ?? 0) - (b.before?.index ?? 0))) {
    if (after || !before?.parent) continue;
    const { children } = homeOf(before.parent, within);
    const next = children.filter(({ dropped }) => !dropped)[before.index];
    children.splice(
      next ? children.indexOf(next) : children.length,
      0,
      draftOf(before.table, before.node, before.key ?? String(before.index)),
    );
  }
  return textOf(root);
}
