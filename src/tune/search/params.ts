import type { Params } from './result.ts';

/** One value among a scenario's params, however deep. */
export interface Leaf {
  name: string;
  path: string[];
  value: unknown;
}

const isNested = (value: unknown): value is Params => typeof value === 'object' && value !== null;

export function leavesOf(params: Params, above: string[] = []): Leaf[] {
  return Object.entries(params).flatMap(([key, value]) => {
    const path = [...above, key];
    return isNested(value) ? leavesOf(value, path) : { name: path.join('.'), path, value };
  });
}

/** A copy with one value set. Keys keep their order, so that the run store knows equal params again. */
export function withLeaf(params: unknown, [key, ...below]: readonly string[], value: unknown): Params {
  if (key === undefined) return value as Params;
  const members = new Map(Object.entries(isNested(params) ? params : {}));
  members.set(key, withLeaf(members.get(key), below, value));
  return Array.isArray(params) ? ([...members.values()] as unknown as Params) : Object.fromEntries(members);
}
