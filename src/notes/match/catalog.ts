import { remembered } from '../../shared/remembered.ts';
import type { Change } from '../../tables/change.ts';
import { type Cell, eachValue } from '../../tables/find.ts';
import { describeEntities } from '../../tables/rows.ts';
import { rootSpot } from '../../tables/spot.ts';
import type { Table } from '../../tables/tree.ts';
import type { Reserve } from '../limits.ts';
import type { Settings } from '../settings.ts';
import type { NameAt } from '../text/passage.ts';
import { fillers } from '../text/vocabulary.ts';
import { keyOf, stemsOf } from '../text/words.ts';

/** An entity of the tables, changed or not. */
export interface Thing {
  file: string;
  id: string;
  address: string;
  /** The name that a player would know. */
  title: string;
  /** Its id first, then its display names and aliases. */
  names: string[][];
  /** Its type, class, tags and the like. */
  tags: string[];
}

/** Every entity of the tables, by the names that a note may call it. */
export interface Catalog {
  readonly nameAt: NameAt;
  named(key: string): readonly Thing[];
  thingOf(file: string, entity: string, address: string): Thing;
  /** The entities of tables that hold few, such as the sections of a settings file. */
  sections(): readonly Thing[];
  /** Its values in the head. */
  cellsOf(thing: Thing): readonly Cell[];
  /** The entities that it refers to, such as its weapon, and those that they refer to. */
  usedBy(thing: Thing): ReadonlySet<Thing>;
}

export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (!list) lists.set(key, [item]);
  else if (list.at(-1) !== item) list.push(item);
}

/** A name that more entities share is a class, and a longer list of references is no weapon or ability. */
const maxShared = 50;

export function catalogOf(
  tables: { before: readonly Table[]; after: readonly Table[] },
  changes: readonly Change[],
  settings: Settings,
  reserve: Reserve,
): Catalog {
  const byId = new Map<string, Thing[]>();
  const byAddress = new Map<string, Thing>();
  const byName = new Map<string, Thing[]>();
  const addNames = (thing: Thing, names: readonly string[]): void => {
    for (const name of new Set(names.flatMap((each) => [each, ...settings.aliases(each)]))) {
      const stems = stemsOf(name).slice(0, 12);
      thing.names.push(stems);
      addTo(byName, stems.join(''), thing);
    }
  };
  const add = (file: string, id: string, address: string, names: readonly string[], tags: string[]): Thing => {
    reserve(1, 'entity');
    // The parts of an id such as `AK-47/M` are names to match by, not to show.
    const title = names.find((name) => name !== id && !id.split('/').includes(name)) ?? id;
    const thing: Thing = { file, id, address, title, names: [], tags };
    addNames(thing, [id, ...names]);
    addTo(byId, `${file}\0${id}`, thing);
    byAddress.set(address, thing);
    return thing;
  };
  const removals = changes.filter((change) => change.kind === 'removed' && change.field === '');
  const losing = new Set(removals.map((change) => change.file));
  // One change is enough to find its entity, and each costs a walk through the table.
  const samples = [...new Map(changes.map((change) => [`${change.file}\0${change.entity}`, change])).values()];
  const sides = [tables.after, tables.before.filter((table) => losing.has(table.file))];
  for (const { file, entity, address, names, words } of sides.flatMap((side) => describeEntities(side, samples))) {
    if (!byAddress.has(address)) add(file, entity, address, names, words);
  }

  const find = (file: string, entity: string, address: string): Thing | undefined => {
    const namesakes = byId.get(`${file}\0${entity}`) ?? [];
    return namesakes.length === 1 ? namesakes[0] : (ownerOf(address) ?? namesakes[0]);
  };
  const ownerOf = (address: string): Thing | undefined => {
    for (let end = address.length; end > 0; end--) {
      const thing = /^[.[]?$/.test(address[end] ?? '') ? byAddress.get(address.slice(0, end)) : undefined;
      if (thing) return thing;
    }
    return undefined;
  };
  const thingOf: Catalog['thingOf'] = (file, entity, address) =>
    find(file, entity, address) ?? add(file, entity, address, [], []);
  for (const { file, entity, address, renamedFrom } of changes) {
    const thing = thingOf(file, entity, address);
    if (renamedFrom !== undefined && !byName.get(keyOf(renamedFrom))?.includes(thing)) addNames(thing, [renamedFrom]);
  }

  const cellsIn = remembered((file: string) => {
    const cells = new Map<Thing, Cell[]>();
    const table = tables.after.find((each) => each.file === file);
    for (const cell of table ? eachValue(rootSpot(table)) : []) {
      const thing = find(file, cell.entity, cell.address);
      if (!thing) continue;
      reserve(1, 'value');
      addTo(cells, thing, cell);
    }
    return cells;
  });
  const cellsOf = (thing: Thing): Cell[] => cellsIn(thing.file).get(thing) ?? [];
  const referred = remembered((thing: Thing) => {
    const texts = cellsOf(thing).flatMap(({ value }) =>
      typeof value === 'string' && value.length <= 80 ? value.split(',') : [],
    );
    const others = texts.slice(0, 400).flatMap((text) => {
      const namesakes = byName.get(keyOf(text)) ?? [];
      return namesakes
        .slice(0, maxShared)
        .filter((other) => other !== thing && other.id.toLowerCase() === text.trim().toLowerCase());
    });
    return others.slice(0, maxShared);
  });

  const byFile = new Map<string, Thing[]>();
  for (const thing of byAddress.values()) addTo(byFile, thing.file, thing);
  const sections = [...byFile.values()]
    .filter((things) => things.length <= 20)
    .flat()
    .slice(0, maxShared);

  return {
    sections: () => sections,
    nameAt(tokens) {
      let [key, length, isName] = ['', 0, false];
      for (const [at, token] of tokens.entries()) {
        if (token.stem === '' && (at === 0 || !/^[()&:-]$/.test(token.text))) break;
        key += token.stem;
        // A row called "3" or "All" would swallow figures and ordinary words.
        isName ||=
          token.kind === 'word' &&
          /\D/.test(token.stem) &&
          !fillers.has(token.text) &&
          !(at === 0 && token.cue?.blanket);
        if (isName && token.stem !== '' && byName.has(key)) length = at + 1;
      }
      return length;
    },
    named: (key) => byName.get(key) ?? [],
    thingOf,
    cellsOf,
    usedBy: remembered((thing) => new Set(referred(thing).flatMap((other) => [other, ...referred(other)]))),
  };
}
