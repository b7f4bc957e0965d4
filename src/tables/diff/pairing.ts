import type { Node } from '../tree.ts';
import { fingerprint, type Likeness, likeness, statsOf } from './likeness.ts';

// Comparing every leftover row with every other is quadratic, so past this many pairs only exact matches are found.
const mostComparisons = 250_000;

/** Works out, pass by pass, which old item each new item is. Each pass looks only at what is still unpaired. */
export class Pairing {
  /** For each new item, the index of its old one, or −1. */
  readonly partners: Int32Array;
  private readonly taken: Uint8Array;

  constructor(
    readonly before: readonly Node[],
    readonly after: readonly Node[],
  ) {
    this.partners = new Int32Array(after.length).fill(-1);
    this.taken = new Uint8Array(before.length);
  }

  pair(old: number, fresh: number): void {
    this.partners[fresh] = old;
    this.taken[old] = 1;
  }

  get removed(): number[] {
    return indexesOf(this.taken, 0);
  }

  get added(): number[] {
    return indexesOf(this.partners, -1);
  }

  /** Pairs items with equal labels, in order. An item without a label is passed over. */
  byLabel(label: (node: Node, at: number, side: 'before' | 'after') => string | undefined): this {
    const { removed, added } = this;
    if (removed.length === 0 || added.length === 0) return this;
    const waiting = new Map<string | undefined, number[]>();
    for (const old of removed.reverse()) {
      const name = label(this.before[old] as Node, old, 'before');
      if (name !== undefined && !waiting.get(name)?.push(old)) waiting.set(name, [old]);
    }
    for (const fresh of added) {
      const old = waiting.get(label(this.after[fresh] as Node, fresh, 'after'))?.pop();
      if (old !== undefined) this.pair(old, fresh);
    }
    return this;
  }

  byContent(): this {
    return this.byLabel(fingerprint);
  }

  /** Pairs the most alike first, among the pairs that `accept` allows. Nearness in the file breaks ties. */
  byLikeness(keyFields: readonly string[], accept: (like: Likeness, old: number, fresh: number) => boolean): this {
    const { removed, added } = this;
    if (removed.length * added.length === 0 || removed.length * added.length > mostComparisons) return this;
    const olds = removed.map((old) => ({ old, stats: statsOf(this.before[old] as Node, keyFields) }));
    const candidates = added.flatMap((fresh) => {
      const own = statsOf(this.after[fresh] as Node, keyFields);
      return olds.flatMap(({ old, stats }) => {
        const like = likeness(stats, own);
        return accept(like, old, fresh) ? [{ old, fresh, share: like.same / (like.same + like.different || 1) }] : [];
      });
    });
    candidates.sort((a, b) => b.share - a.share || Math.abs(a.old - a.fresh) - Math.abs(b.old - b.fresh));
    for (const { old, fresh } of candidates) if (!this.taken[old] && this.partners[fresh] === -1) this.pair(old, fresh);
    return this;
  }
}

function indexesOf(marks: Int32Array | Uint8Array, mark: number): number[] {
  const found: number[] = [];
  for (let at = marks.indexOf(mark); at >= 0; at = marks.indexOf(mark, at + 1)) found.push(at);
  return found;
}
