import { Fault } from '../../shared/fault.ts';
import { resolve, resolveAll } from '../../tables/resolve.ts';
import { rowsOf } from '../../tables/rows.ts';
import { isCode } from '../../tables/source-code.ts';
import { rootSpot, type Spot } from '../../tables/spot.ts';
import type { Table } from '../../tables/tree.ts';
import { digest } from '../digest.ts';
import type { Fixture, Side } from '../game.ts';
import { tablesBehind } from './expressions.ts';
import { outlineOf, rowDigest } from './outline.ts';

/** What one declaration leaves of a side's tables: all but the roster's rows, and each of those. */
interface View {
  rest: string;
  rows: Map<string, string>;
}

const inherits = ({ options, format }: Table): boolean => options.inherits !== undefined || format === 'miniyaml';

/** The table values that can reach a fixture, by its declarations. */
export class Reach {
  private readonly views = new Map<string, View | undefined>();

  /** `outlines` is shared by all sides, since variants have most tables in common. */
  constructor(
    private readonly side: Side,
    private readonly outlines: Map<string, string>,
  ) {}

  /** A digest of those values. There is none with no declaration, or with any doubt about one. */
  of(fixture: Fixture): string | undefined {
    const { uses, duel } = fixture;
    const roster = duel && fixture.roster?.table;
    if (!uses && roster === undefined) return undefined;
    const declaration = JSON.stringify([uses, roster]);
    if (!this.views.has(declaration)) this.views.set(declaration, this.view(fixture, roster, declaration));
    const view = this.views.get(declaration);
    if (!view) return undefined;
    const rows = duel && roster !== undefined ? [view.rows.get(duel.a), view.rows.get(duel.b)] : [];
    return rows.includes(undefined) ? undefined : [view.rest, ...rows].join('');
  }

  private view({ uses, label }: Fixture, roster: string | undefined, declaration: string): View | undefined {
    const { tables, snapshot, name } = this.side;
    const matches = uses?.map((pattern) => resolveAll(tables, pattern));
    const unmatched = uses?.find((_, index) => matches![index]!.length === 0);
    // The base, or a copy with a change undone, may lack what the head adds.
    if (unmatched !== undefined && name !== 'head') return undefined;
    if (unmatched !== undefined) throw unmatchedFault(tables, unmatched, label);
    const rows = roster === undefined ? new Map<string, Spot>() : rosterRows(tables, roster);
    if (!rows) return undefined;

    const rowSpots = [...rows.values()];
    const rosterTables = [...new Set(rowSpots.map((row) => row.table))];
    const declared = [...(matches?.flat() ?? tables.map(rootSpot)), ...rosterTables.map(rootSpot)];
    const used = matches ? [...declared, ...tablesBehind(declared, tables).map(rootSpot)] : declared;
    // A value may come from a parent in any row of any table that inherits.
    const followsParents = used.some((spot) => inherits(spot.table));
    const parts = tables.map((table) => {
      const content = snapshot.contentId(table.file) ?? digest(table.bytes);
      const [own, ownRows] = [used, rowSpots].map((spots) => spots.filter((spot) => spot.table === table));
      const whole = ownRows!.length === 0 && own!.some((spot) => spot.depth === 0);
      if (whole || (followsParents && inherits(table))) return content;
      if (own!.length === 0 && !isCode(table.format)) return '';
      const key = JSON.stringify([declaration, table.file, content, table.options, own!.length, ownRows!.length]);
      if (!this.outlines.has(key)) this.outlines.set(key, outlineOf(table, own!, ownRows!));
      return this.outlines.get(key);
    });
    return {
      rest: digest(JSON.stringify([declaration, parts])),
      rows: new Map([...rows].map(([key, row]) => [key, rowDigest(row)])),
    };
  }
}

function rosterRows(tables: readonly Table[], roster: string): Map<string, Spot> | undefined {
  try {
    const rows = rowsOf(tables, roster);
    const spots = new Map(rows.map((row) => [row.key, resolve(tables, row.address)]));
    return spots.size === rows.length ? spots : undefined;
  } catch (error) {
    // The arena reports a roster that cannot be read.
    if (error instanceof Fault) return undefined;
    throw error;
  }
}

function unmatchedFault(tables: readonly Table[], pattern: string, label: string): Fault {
  let near = '';
  try {
    resolve(tables, pattern);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    near = error.problems[0]?.fix ?? '';
  }
  return new Fault({
    message: `"${label}" uses ${pattern}, which matches no table or value.`,
    fix: `${near} List only tables and addresses: every other file always counts.`.trim(),
  });
}
