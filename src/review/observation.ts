import { reviewRules } from '../config/sections/review.ts';
import { type Finding, findingsOf } from '../shared/finding.ts';
import type { Row } from '../tables/rows.ts';
import type { ReviewResult } from './result.ts';

export const finding = findingsOf(reviewRules);

/** A finding, with what it takes to recognise it on the other side. */
export interface Observation {
  finding: Finding;
  /** Observations pair within a kind, which is the rule unless stated. */
  kind?: string;
  /** What it is about, most exact first. A row's key is followed through a rename. */
  about: [string, ...string[]];
  /** Orders the rules of one kind: watch, then candidate, then dominant. */
  rank?: number;
  /** How bad it is within its rank. */
  size?: number;
  /** The row's own value. While that stands still, a small drift in size is the others' doing. */
  own?: number;
  /** The figure to quote from the base: "+39.6%". */
  figure?: string;
  /** The name that a dangling reference looks for. */
  lacks?: string;
  /** The addresses that it was computed from. */
  reads?: () => string[];
}

/** What one item found on one side. */
export interface Reviewed extends Partial<Omit<ReviewResult, 'compared'>> {
  observations: Observation[];
}

export function at(row: Row): Pick<Finding, 'subject' | 'file' | 'line' | 'address'> {
  return { subject: row.name, file: row.file, line: row.line, address: row.address };
}
