import type { Figure } from '../bands/result.ts';

/** Why a band broke, found by reverting changed values on a copy. */
export interface Diagnosis {
  band: string;
  /**
   * `values`: reverting all of them brings the band back. `together`: they break it only in combination, so
   * reverting any one is enough. `code`: reverting every table change does not bring it back. `unknown`: the
   * runs could not tell within the budget, and any `values` are only suspects.
   */
  kind: 'values' | 'together' | 'code' | 'unknown';
  /** Each with the band's figure when it alone is reverted. */
  values: { address: string; reverted?: Figure }[];
  /** The band's figure with all of `values` reverted; for `code`, with every table change reverted. */
  reverted?: Figure;
  /** For `code`: the changed files that are not tables. */
  files?: string[];
  /** A plain sentence that qualifies it. */
  remark?: string;
  runs: number;
}

/** The addresses that are known to have broken a band. */
export function causesOf(diagnoses: readonly Diagnosis[], id: string): string[] {
  const found = diagnoses.find(({ band, kind }) => band === id && kind !== 'unknown');
  return found?.values.map(({ address }) => address) ?? [];
}

/** What moved with one changed value. */
export interface Reach {
  address: string;
  /** `uncovered`: reverting it altered no run. `unknown`: the budget ran out, or its copy could not be played. */
  scope: 'shared' | 'local' | 'uncovered' | 'unknown';
  /** The scenarios and arena entries in which it altered at least one run. */
  touches: string[];
  /** The bands and matchups that it measurably moved: with the value, minus without it. */
  moved: { id: string; title: string; share: boolean; change: Figure }[];
}
