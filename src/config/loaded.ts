import type { Place } from '../shared/fault.ts';

export type KeyPath = readonly (string | number)[];

/** Where a key stands in the config file, or its nearest ancestor that does. */
export type Locate = (...path: KeyPath) => Place;

/** A mistake in the config, before its line is looked up. */
export interface Mistake {
  path: KeyPath;
  message: string;
  fix?: string;
}
