import { readFileSync } from 'node:fs';
import { parseExact } from '../../shared/exact-json.ts';
import type { Load } from './messages.ts';

/** A deep copy of parsed JSON, several times faster than structuredClone. */
export function copyOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}

// The values live in a list behind a function, where a game that freezes or proxies the object leaves them alone.
const made = Symbol('made');
type Holder = { [made]: () => unknown[] };

/**
 * Returns a function that gives an object members which are made when first read. All objects share the accessors:
 * new ones for each run kept its copies alive, and collecting those took as long as a quick game.
 */
export function lazyMembers(makers: [name: string, make: () => unknown][]): <T extends object>(target: T) => T {
  const members = makers.map(([name, make], at): [string, PropertyDescriptor] => [
    name,
    {
      enumerable: true,
      configurable: true,
      get(this: Holder) {
        const values = this[made]();
        return at in values ? values[at] : (values[at] = make());
      },
      set(this: Holder, value: unknown) {
        this[made]()[at] = value;
      },
    },
  ]);
  return (target) => {
    const values: unknown[] = [];
    Object.defineProperty(target, made, { value: () => values, configurable: true, writable: true });
    for (const [name, descriptor] of members) Object.defineProperty(target, name, descriptor);
    return target;
  };
}

/** Returns a maker of one run's `data`. A table is read, and copied, only when the game asks for it. */
export function dataMaker(tables: Load['tables']): () => object {
  const withTables = lazyMembers(
    tables.map(([table, file]) => {
      let original: unknown;
      return [table, () => copyOf((original ??= parseExact(readFileSync(file, 'utf8'))))];
    }),
  );
  return () => withTables({});
}
