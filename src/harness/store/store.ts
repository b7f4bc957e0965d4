import { digest } from '../digest.ts';
import { StoreFolder } from './folder.ts';
import { Packer } from './packer.ts';
import { RunSet } from './run-set.ts';
import { Shelf } from './shelf.ts';

// A killed command loses at most this much work, and unsaved runs cannot pile up in memory.
const saveEveryMs = 20_000;
const saveEveryRuns = 20_000;

/** Every run of this command, and with a folder those of earlier ones. */
export class Store {
  readonly counts: { played: number; reused: number; missed?: string } = { played: 0, reused: 0 };
  /** The games, and the origins of games, whose runs may be saved. Those of any other could be another game's. */
  readonly kept = new Set<unknown>();
  private readonly owners = new Map<Shelf, Set<unknown>>();
  private readonly folder?: StoreFolder;
  private readonly packer = new Packer();
  private readonly shelves = new Map<string, Shelf>();
  private readonly sets = new Map<Shelf, Map<string, RunSet>>();
  private saved = { at: Date.now(), played: 0 };

  constructor(dir: string | false, extraStores: readonly string[]) {
    if (dir === false) return;
    this.folder = new StoreFolder(dir);
    for (const other of extraStores) this.folder.adopt(other);
  }

  get onDisk(): boolean {
    return this.folder !== undefined;
  }

  /** The shelf of a game or a frame, on one runtime. */
  shelf(runtime: string, owner: string): Shelf {
    const name = `${runtime}\n${owner}`;
    let shelf = this.shelves.get(name);
    if (!shelf) this.shelves.set(name, (shelf = new Shelf(digest(name), this.folder)));
    return shelf;
  }

  /** The shelf of a game that is a version of `origin`. It is saved only once one of the two is kept. */
  shelfOfGame(runtime: string, game: string, origin: object): Shelf {
    const shelf = this.shelf(runtime, game);
    this.owners.set(shelf, (this.owners.get(shelf) ?? new Set<unknown>([game])).add(origin));
    return shelf;
  }

  runs(shelf: Shelf, fixture: string): RunSet {
    let sets = this.sets.get(shelf);
    if (!sets) this.sets.set(shelf, (sets = new Map<string, RunSet>()));
    let set = sets.get(fixture);
    if (!set) sets.set(fixture, (set = new RunSet(fixture, shelf, this.packer, this.counts)));
    return set;
  }

  saveIfDue(): void {
    if (Date.now() - this.saved.at > saveEveryMs || this.counts.played - this.saved.played > saveEveryRuns) this.save();
  }

  save(): void {
    for (const shelf of this.shelves.values()) {
      const owners = this.owners.get(shelf);
      if (!owners || [...owners].some((owner) => this.kept.has(owner))) shelf.save();
    }
    this.saved = { at: Date.now(), played: this.counts.played };
  }

  close(): void {
    this.save();
    this.folder?.trim();
  }
}
