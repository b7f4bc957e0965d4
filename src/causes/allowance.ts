import { BudgetSpent } from '../bands/budget-spent.ts';
import { Grid } from '../tables/grid/grid.ts';
import { fits, withCopies } from '../tables/limits.ts';
import type { Table } from '../tables/tree.ts';

const tooLarge = 'More copies would not fit in memory: split the table.';
const leastCopies = 64;
const leastBytes = 8_000_000;
/** A parsed tree takes over ten times its text, and running out of memory would lose the verdict. */
const mostTreeBytes = 100_000_000;

/** Each copy is parsed and kept. Where a run costs next to nothing, the runs alone would allow thousands of a large table. */
export class Allowance {
  #copies = 0;
  #bytes = 0;
  #treeBytes = 0;

  /** `scale` is how many times the least default budget was given, and `kept` the memory that the tables take. */
  constructor(
    private readonly scale: number,
    private kept: number,
  ) {}

  /** Throws unless one more copy of these tables fits in memory. */
  reserve(tables: readonly Table[]): void {
    const taken = withCopies(this.kept, tables);
    if (!fits(taken)) throw new BudgetSpent(tooLarge);
    this.kept = taken.kept;
  }

  /** Counts one copy, by the tables in which it differs from the head. */
  count(tables: readonly Table[]): void {
    this.#copies++;
    for (const { bytes, root } of tables) {
      this.#bytes += bytes.length;
      if (!(root instanceof Grid)) this.#treeBytes += bytes.length;
    }
  }

  /** Throws once no more copies may be made. */
  claim(): void {
    if (this.#treeBytes >= mostTreeBytes) throw new BudgetSpent(tooLarge);
    if (this.#copies >= leastCopies * this.scale && this.#bytes >= leastBytes * this.scale) throw new BudgetSpent();
  }
}
