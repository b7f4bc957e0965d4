import { type Band, isOfEntry, isOfRoster } from '../bands/band.ts';
import type { Config } from '../config/schema.ts';
import { parseAddress } from '../tables/address.ts';
import { listValues } from '../tables/find.ts';
import { rowsOf } from '../tables/rows.ts';
import type { Table } from '../tables/tree.ts';

export const nashGap = 'arena/nashGap';

interface Placed {
  address: string;
  file: string;
}

/** The entry whose win rate a band is on. */
export function entryOf({ id, subject }: Pick<Band, 'id' | 'subject'>): string | undefined {
  return isOfEntry({ id }) || id.startsWith(`${nashGap}/`) ? subject : undefined;
}

/** What the config says, with no run played, about which values can move which bands. */
export class Influence {
  readonly #matched = new Map<string, Set<string>>();
  readonly #owners = new Map<string, string | undefined>();
  readonly #rowOwners = new Map<string, string>();

  constructor(
    private readonly config: Config,
    private readonly tables: readonly Table[],
    readonly entries: readonly string[],
  ) {
    const roster = config.arena?.roster;
    if (!roster || Array.isArray(roster)) return;
    for (const row of rowsOf(tables, roster.table)) {
      for (const { address } of listValues(tables, row.address)) this.#rowOwners.set(address, row.key);
    }
  }

  /** The arena entry that a value belongs to: by its row of the roster, or else by a name in its address. */
  ownerOf({ address, file }: Placed): string | undefined {
    if (!this.#owners.has(address)) {
      const names = [...parseAddress(address).path, file.replace(/^.*\/|\.[^.]*$/g, '')];
      const lower = new Set(names.map((name) => String(name).toLowerCase()));
      const named = this.entries.find((entry) => lower.has(entry.toLowerCase()));
      this.#owners.set(address, this.#rowOwners.get(address) ?? named);
    }
    return this.#owners.get(address);
  }

  /** False only where a declaration rules it out. */
  reaches(value: Placed, band: Band): boolean {
    const table = this.tables.find(({ file }) => file === value.file);
    // Any row may pass its value on to the rows that inherit from it.
    if (table?.options.inherits !== undefined || table?.format === 'miniyaml') return true;
    const row = this.#rowOwners.get(value.address);
    const { duel, roster } = band.scenario?.fixture ?? {};
    if (row !== undefined && duel && roster) return row === duel.a || row === duel.b;
    if (row !== undefined && band.id.startsWith('arena/') && !band.scenario) return true;
    return (
      this.#usesOf(band)?.some((pattern) => pattern === value.file || this.#match(pattern).has(value.address)) ?? true
    );
  }

  /** Whether to try it for that band. An entry is not repaired by changing its opponents. */
  serves(value: Placed, band: Band): boolean {
    const [entry, owner] = [entryOf(band), this.ownerOf(value)];
    return (entry === undefined || owner === undefined || entry === owner) && this.reaches(value, band);
  }

  #usesOf(band: Band): readonly string[] | undefined {
    const { arena, comparisons = {}, playtests = {} } = this.config;
    if (band.scenario) return band.scenario.fixture.uses;
    if (isOfRoster(band) || entryOf(band) !== undefined) return arena?.uses;
    const { order, among, parity } = comparisons[band.subject] ?? {};
    const labels = order ?? among ?? Object.values(parity ?? {});
    const uses = labels.map((label) => (playtests[label] ?? playtests[label.replace(/\[.*/, '')])?.uses);
    return uses.length > 0 && uses.every((each) => each !== undefined) ? uses.flat() : undefined;
  }

  #match(pattern: string): Set<string> {
    let found = this.#matched.get(pattern);
    if (!found) {
      const isFile = this.tables.some(({ file }) => file === pattern);
      found = new Set(isFile ? [] : listValues(this.tables, pattern).map(({ address }) => address));
      this.#matched.set(pattern, found);
    }
    return found;
  }
}
