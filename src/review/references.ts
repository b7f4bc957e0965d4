import type { ReferenceConfig } from '../config/sections/review-ladders.ts';
import type { Formula } from '../formulas/formula.ts';
import { Fault } from '../shared/fault.ts';
import { groupBy } from '../shared/group-by.ts';
import type { Row } from '../tables/rows.ts';
import type { Item } from './item.ts';
import { danglingIn, namesIn } from './names.ts';
import { at, finding, type Observation, type Reviewed } from './observation.ts';

interface Links {
  cell: Formula;
  /** The entries that can be named, by name. */
  entries: Map<string, { row: Row; table: string; exempt: boolean }[]>;
  uses: { row: Row; name: string }[];
}

function linksOf(item: Item, config: ReferenceConfig): Links {
  const source = item.someRows(config);
  const cell = source.formula(config.field, 'field');
  const listed = new Set(Array.isArray(config.usedElsewhere) ? config.usedElsewhere.map(String) : []);
  const entries = [config.to].flat().flatMap((table) => {
    const { rows, sheet } = item.rows({ table }, ['to']);
    const key = config.key === undefined ? undefined : item.formula(config.key, ['key'], sheet);
    const picked = item.selection(
      typeof config.usedElsewhere === 'string' ? config.usedElsewhere : undefined,
      'usedElsewhere',
      sheet,
    );
    return rows.map((row) => {
      const name = key?.name(row) ?? row.key;
      return { row, table, name, exempt: picked(row) || listed.has(name) || listed.has(row.name) };
    });
  });
  const uses = source.rows.flatMap((row) => namesIn(cell, row, config.separator).map((name) => ({ row, name })));
  return {
    cell,
    entries: groupBy(
      entries.filter(({ name }) => name !== ''),
      ({ name }) => name,
    ),
    uses,
  };
}

/** An entry is used if any reference names it, so the first reference to a table lists its unused entries for all. */
function unusedEntries(item: Item, config: ReferenceConfig, own: Links): Row[] {
  const all = Object.entries(item.config.references ?? {});
  const pointsTo = (other: ReferenceConfig, table: string): boolean => [other.to].flat().includes(table);
  const tables = [config.to]
    .flat()
    .filter((table) => all.find(([, other]) => other.unused !== false && pointsTo(other, table))?.[0] === item.name);
  const used = new Set<string>();
  for (const [name, other] of all.filter(([, other]) => tables.some((table) => pointsTo(other, table)))) {
    try {
      const { entries, uses } = name === item.name ? own : linksOf(item.sibling('references', name), other);
      for (const use of uses) for (const { row } of entries.get(use.name) ?? []) used.add(row.address);
      for (const { row, exempt } of [...entries.values()].flat()) if (exempt) used.add(row.address);
    } catch (error) {
      // That reference reports its own fault, and on a base that lacks its table it uses nothing.
      if (!(error instanceof Fault)) throw error;
    }
  }
  const candidates = [...own.entries.values()].flat().filter(({ table }) => tables.includes(table));
  return candidates.map(({ row }) => row).filter((row) => !used.has(row.address));
}

export function reviewReference(item: Item, config: ReferenceConfig): Reviewed {
  const links = linksOf(item, config);
  const to = [config.to].flat().join(' or ');
  const allowed = new Set(config.allow?.map(String));
  const dangling = danglingIn('references/dangling', to, links.entries);
  const broken = links.uses.filter(({ name }) => !links.entries.has(name) && !allowed.has(name));
  const unused = unusedEntries(item, config, links);
  const observations = [
    ...broken.map(({ row, name }) => dangling(row, links.cell, name)),
    ...unused.map((row): Observation => {
      const message = `Nothing refers to ${row.name} in ${row.file}.`;
      const fix = `Use it or remove it. If the game's code uses it, list it under ${item.label('usedElsewhere')}.`;
      return { finding: finding('references/unused', { ...at(row), message, fix }), about: [row.key] };
    }),
  ];
  const rule = `${config.field} in ${config.table} names an entry of ${to}`;
  const figures = { checked: links.uses.length, misses: broken.length, unused: unused.map((row) => row.name) };
  return { checks: [{ kind: 'references', name: item.name, rule, ...figures }], observations };
}
