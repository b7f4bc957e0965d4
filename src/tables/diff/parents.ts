import { displayNames } from '../entity.ts';
import { childNodes, isMapping, sameValue, valueOf } from '../nodes.ts';
import { entitiesBelow } from '../rows.ts';
import { entityOf, fieldOf, rootSpot, type Spot } from '../spot.ts';
import type { Table, Value } from '../tree.ts';
import { valuesBelow } from '../find.ts';
import { GridRow } from '../grid/grid.ts';
import { keyRank } from '../key-names.ts';
import { type Difference, spotOf } from './compare.ts';

/** `Inherits` also covers OpenRA's `Inherits@armor`, and `ParentName` an XML attribute. */
function namesParent(field: string, { options: { inherits } }: Table): boolean {
  return inherits !== undefined && field.replace(/^@/, '').split(/[@[]/)[0] === inherits.replace(/^@/, '');
}

const idOf = ({ key, owner }: Spot): string => key ?? owner.name;

/** A value that an entity ends up with, and the entity that gives it. */
type Effective = Map<string, { value: Value; from: string }>;

/** The entities of one side that may name a parent. */
class Family {
  readonly members = new Map<string, Spot>();
  private readonly aliases = new Map<string, Spot>();
  private readonly settled = new Map<Spot, Effective>();

  constructor(tables: readonly Table[]) {
    const related = tables.filter((table) => table.options.inherits !== undefined);
    for (const spot of related.flatMap((table) => entitiesBelow(rootSpot(table)))) {
      this.members.set(idOf(spot), spot);
      for (const name of displayNames(spot.node)) this.aliases.set(name, spot);
    }
  }

  private parentsOf({ node, table }: Spot): Spot[] {
    const links = isMapping(node) ? node.entries.filter(({ key }) => namesParent(key, table)) : [];
    const names = links.flatMap((link) => [link.node, ...childNodes(link.node)]).map((name) => String(valueOf(name)));
    return names.flatMap((name) => this.members.get(name) ?? this.aliases.get(name) ?? []);
  }

  effective(spot: Spot | undefined, depth = 0): Effective {
    let values = spot && this.settled.get(spot);
    if (!spot || values || depth > 200) return values ?? (new Map() as Effective);
    // Registered first, so that a cycle of parents ends.
    this.settled.set(spot, (values = new Map() as Effective));
    for (const parent of this.parentsOf(spot))
      for (const entry of this.effective(parent, depth + 1)) values.set(...entry);
    for (const own of valuesBelow(spot)) {
      const field = fieldOf(own);
      const blank = own.node.value === '' && spot.node instanceof GridRow;
      if (blank || namesParent(field, spot.table) || keyRank(field) !== undefined) continue;
      values.set(field, { value: own.node.value, from: idOf(spot) });
    }
    return values;
  }

  lineOf(spot: Spot | undefined): Set<string> {
    const line = new Set(spot ? [spot] : []);
    for (const member of line) for (const parent of this.parentsOf(member)) line.add(parent);
    return new Set([...line].map(idOf));
  }
}

/** Lists, on each difference, the entities whose effective values it moved through the configured `inherits` field. */
export function traceParents(
  differences: readonly Difference[],
  before: readonly Table[],
  after: readonly Table[],
): void {
  const byEntity = new Map<string, Difference[]>();
  for (const difference of differences) {
    if (spotOf(difference).table.options.inherits === undefined || difference.rows) continue;
    const id = idOf(entityOf(spotOf(difference)));
    if (!byEntity.get(id)?.push(difference)) byEntity.set(id, [difference]);
  }
  if (byEntity.size === 0) return;

  const [old, fresh] = [new Family(before), new Family(after)];
  for (const [id, spot] of fresh.members) {
    const was = old.members.get(id);
    const line = [...new Set([...fresh.lineOf(spot), ...old.lineOf(was)])];
    const causes = line
      .flatMap((ancestor) => byEntity.get(ancestor) ?? [])
      .map((difference) => {
        const at = spotOf(difference);
        return { difference, from: idOf(entityOf(at)), field: fieldOf(at), table: at.table };
      });
    if (!was || causes.length === 0) continue;
    const [olds, news] = [old.effective(was), fresh.effective(spot)];
    for (const field of new Set([...news.keys(), ...olds.keys()])) {
      const [a, b] = [olds.get(field), news.get(field)];
      // An entity's own edit is already a change.
      if (sameValue(a?.value, b?.value) || ((a?.from ?? id) === id && (b?.from ?? id) === id)) continue;
      const covers = (own: string): boolean =>
        own === '' || [`${own}.`, `${own}[`].some((start) => `${field}.`.startsWith(start));
      const switched = a?.from !== b?.from && a?.from !== id && b?.from !== id;
      const direct = causes.find((cause) => (cause.from === a?.from || cause.from === b?.from) && covers(cause.field));
      const relink = causes.find((cause) => namesParent(cause.field, cause.table));
      const cause = switched ? (relink ?? direct) : (direct ?? relink);
      if (cause)
        (cause.difference.inheritedBy ??= []).push({
          entity: spot.owner.name,
          field,
          before: a?.value,
          after: b?.value,
        });
    }
  }
}
