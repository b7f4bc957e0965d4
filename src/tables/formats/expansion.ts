import { countText } from '../../shared/figures.ts';
import type { Node } from '../tree.ts';
import { maxExpansion } from './limits.ts';
import type { Locator } from './locator.ts';

/** Copies values for one file's aliases and spreads, within the limits. */
export class Expansion {
  private readonly at: Locator;
  private copied = 0;

  constructor(at: Locator) {
    this.at = at;
  }

  /** A value passed down a chain of anchors stays credited to the one that holds it. */
  reuse(node: Node, anchor: string, offset: number, depth: number): Node {
    if (++this.copied > maxExpansion) {
      throw this.at.fault(
        offset,
        `Aliases expand to more than the limit of ${countText(maxExpansion)} values.`,
        'Look for aliases that repeat other aliases, or split the file.',
      );
    }
    const via = node.via ?? anchor;
    if (node.kind === 'scalar') return { ...node, via, extent: undefined };
    this.at.checkDepth(depth, offset);
    const copy = (member: Node): Node => this.reuse(member, via, offset, depth + 1);
    if (node.kind === 'list') return { ...node, via, extent: undefined, items: node.items.map(copy) };
    return {
      ...node,
      via,
      extent: undefined,
      entries: node.entries.map(({ key, line, node: member }) => ({ key, line, node: copy(member) })),
    };
  }
}
