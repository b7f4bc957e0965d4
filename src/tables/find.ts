import { Fault } from '../shared/fault.ts';
import { resolve, resolveAll } from './resolve.ts';
import { addressOf, childrenOf, eachChild, fieldOf, rootSpot, type Spot } from './spot.ts';
import type { Scalar, Table, Value } from './tree.ts';

export interface Cell {
  file: string;
  line: number;
  address: string;
  entity: string;
  field: string;
  value: Value;
}

export type ValueSpot = Spot & { readonly node: Scalar };

export function isValueSpot(spot: Spot | undefined): spot is ValueSpot {
  return spot?.node.kind === 'scalar';
}

export function valuesBelow(spot: Spot): ValueSpot[] {
  return isValueSpot(spot) ? [spot] : childrenOf(spot).flatMap(valuesBelow);
}

function cellOf(spot: ValueSpot): Cell {
  const { table, line, owner, node } = spot;
  return {
    file: table.file,
    line,
    address: addressOf(spot),
    entity: owner.name,
    field: fieldOf(spot),
    value: node.value,
  };
}

export function resolveValue(tables: readonly Table[], address: string): ValueSpot {
  const spot = resolve(tables, address, { fromEntity: true });
  if (isValueSpot(spot)) return spot;
  let inside: Spot | undefined = spot;
  while (inside && !isValueSpot(inside)) inside = childrenOf(inside).at(-1);
  throw new Fault({
    file: spot.table.file,
    line: spot.line,
    message: `${address} is a ${spot.node.kind === 'list' ? 'list' : 'group of values'}, not one value.`,
    fix: inside ? `Name a value in it, such as ${addressOf(inside)}.` : 'It holds no values.',
  });
}

/** The value at an address. Its `address` is the full form that reports print. */
export function findValue(tables: readonly Table[], address: string): Cell {
  return cellOf(resolveValue(tables, address));
}

/** The values at or below a spot, one at a time: a large table's would not fit in memory together. */
export function* eachValue(spot: Spot): Generator<Cell> {
  if (isValueSpot(spot)) yield cellOf(spot);
  else for (const child of eachChild(spot)) yield* eachValue(child);
}

/** Every value at or below a pattern, or every value of the tables. */
export function listValues(tables: readonly Table[], pattern?: string): Cell[] {
  const tops = pattern === undefined ? tables.map(rootSpot) : resolveAll(tables, pattern);
  return tops.flatMap((top) => [...eachValue(top)]);
}
