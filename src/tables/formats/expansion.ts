import type { Node } from '../tree.ts';
import { maxExpansion } from './limits.ts';
import type { Locator } from './locator.ts';

interface Extent {
  values: number;
  height: number;
}

/** Reuses nodes for aliases and spreads without copying them, and counts what a walk of the tree would meet. */
export class Expansion {
  private readonly at: Locator;
  private readonly extents = new WeakMap<object, Extent>();
  private added = 0;

  constructor(at: Locator) {
    this.at = at;
  }

  reuse<Reused extends Node>(node: Reused, via: string, offset: number, depth: number): Reused {
    const { values, height } = this.measure(node);
    this.at.checkDepth(depth + height, offset);
    this.added += values;
    if (this.added > maxExpansion) {
      throw this.at.fault(
        offset,
        `Aliases expand to more than the limit of ${maxExpansion.toLocaleString('en-US')} values.`,
        'Look for aliases that repeat other aliases, or split the file.',
      );
    }
    return inherited(node, via);
  }

  private measure(node: Node): Extent {
    if (node.kind === 'scalar') return { values: 1, height: 0 };
    const members = node.kind === 'list' ? node.items : node.entries;
    let extent = this.extents.get(members);
    if (extent) return extent;
    extent = { values: 1, height: 1 };
    for (const member of members) {
      const { values, height } = this.measure('node' in member ? member.node : member);
      extent.values += values;
      extent.height = Math.max(extent.height, height + 1);
    }
    this.extents.set(members, extent);
    return extent;
  }
}

/** A value passed down a chain of anchors stays credited to the one that holds it. */
export function inherited<Reused extends Node>(node: Reused, via: string): Reused {
  return node.via === undefined ? { ...node, via } : node;
}
