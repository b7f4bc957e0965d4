import { readFileSync } from 'node:fs';
import { parseExact } from '../exact-json.ts';
import type { Load } from './messages.ts';

/** A deep copy of parsed JSON, several times faster than structuredClone. */
export function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}

/** Returns a maker of one run's `data`. A table is read, and copied, only when the game asks for it. */
export function dataMaker(tables: Load['tables']): () => object {
  const lazy = tables.map(([table, file]): [string, PropertyDescriptor] => {
    let original: unknown;
    // The copies live beside `data`, not on it, since a game may freeze it.
    const copies = new WeakMap<object, unknown>();
    return [
      table,
      {
        enumerable: true,
        configurable: true,
        get(this: object) {
          if (!copies.has(this)) copies.set(this, copyOf((original ??= parseExact(readFileSync(file, 'utf8')))));
          return copies.get(this);
        },
        set(this: object, value: unknown) {
          copies.set(this, value);
        },
      },
    ];
  });
  return () => {
    const data = {};
    for (const [table, descriptor] of lazy) Object.defineProperty(data, table, descriptor);
    return data;
  };
}
