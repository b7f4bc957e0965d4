import type { BandResult, BandStatus, Figure } from '../bands/result.ts';
import type { Problem } from '../shared/fault.ts';
import type { Finding } from '../shared/finding.ts';
import type { Value } from '../tables/tree.ts';

/**
 * `holds`: there was nothing to repair. `partial`: the patch is confirmed, but some bands resist.
 * `running` is seen only while rounds are still being played.
 */
export type TuneStatus = 'repaired' | 'holds' | 'partial' | 'not-found' | 'budget-spent' | 'running';

/** What one edit does to one band when it is made alone, on paired seeds. */
export interface Effect {
  band: string;
  title: string;
  share: boolean;
  change: Figure;
}

export interface TuneEdit {
  address: string;
  file: string;
  line: number;
  entity: string;
  field: string;
  before: Value;
  after: Value;
  /** The whole line, without its line end. `lineAfter` has every edit to that line. Both are empty for a workbook. */
  lineBefore: string;
  lineAfter: string;
  /** Who chose it: the search, `--set`, or a redesign that was picked. */
  source: 'knob' | 'set' | 'redesign';
  /** On the bands that were out. */
  effects: Effect[];
  /** On the other bands, where it stands out from the noise. Absent if they were not measured. */
  sideEffects?: Effect[];
}

export interface Move {
  address: string;
  before: number;
  after: number;
}

export interface RoundBand extends Figure {
  id: string;
  title: string;
  share: boolean;
  /** A move is not judged: its bands are `holds` or `broken` by their plain estimate. */
  status: BandStatus;
}

export interface Round {
  /** Counted from 1. */
  round: number;
  kind: 'survey' | 'move' | 'confirmation';
  seed: number;
  /** From the last values that were kept. */
  moves: Move[];
  outcome: 'green' | 'red' | 'kept' | 'undone';
  bands: RoundBand[];
  /** Played since the round before, probes included. */
  runs: number;
}

/** A band that no setting of the knobs brought back. */
export interface Resister {
  band: string;
  title: string;
  /** Set for an arena entry, which needs a redesign. */
  entry?: string;
  /** The bands that its repair pushed out, if that is all that stood in the way. */
  blockedBy: string[];
  /** The knobs that can reach it. */
  knobs: string[];
  /** The nearest that it came. */
  closest?: Figure;
}

export interface Redesign {
  name: string;
  entry: string;
  kind?: string;
  quote: string;
  status: 'measured' | 'rejected';
  /** Why it is rejected. */
  reason?: string;
  /** Among the entry's measured candidates, from 1. */
  rank?: number;
  /** The entry's band with this edit alone. */
  result?: BandResult;
  /** The bands that held before and do not with it. */
  breaks: string[];
  patch: string;
}

export interface TuneResult {
  schemaVersion: 1;
  status: TuneStatus;
  /** Why `--apply` wrote nothing. */
  errors: Problem[];
  /** Only confirmed edits are listed. */
  edits: TuneEdit[];
  /** For `git apply`, from the repository root. */
  patch: string;
  /** Draft patch notes for the edits, in Markdown. */
  notes: string;
  applied: boolean;
  /** The ids of the bands that it set out to repair. */
  goals: string[];
  /** Every band before tuning, and as last judged with the edits. */
  before: BandResult[];
  after: BandResult[];
  resisting: Resister[];
  redesigns: Redesign[];
  rounds: Round[];
  /** Plain sentences that qualify the result. */
  remarks: string[];
  findings: Finding[];
  method: { seed: number; knobs: number; kept: string[]; budget: number; confirmations: number[] };
  runs: { played: number; reused: number };
}
