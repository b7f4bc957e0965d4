import type { BandResult, Catch } from '../../bands/result.ts';

/** What one metric did over a subject's runs. */
export type MetricProfile = { name: string; runs: number; remark?: string } & (
  | { kind: 'rate'; rate: number }
  | { kind: 'number'; mean: number; deviation: number; p10: number; p90: number }
  /** The commonest first. */
  | { kind: 'outcome'; distinct: number; shares: { outcome: string; share: number }[] }
  /** No band can read it, and `remark` says why. */
  | { kind: 'unusable' }
);

export interface SubjectProfile {
  /** A scenario, a mix of its matrix, a named matchup, or "arena" for the roster's duels. */
  label: string;
  runs: number;
  /** The time that one process takes. */
  msPerRun: number;
  metrics: MetricProfile[];
}

export interface CostedBand extends Pick<
  BandResult,
  'id' | 'status' | 'kind' | 'share' | 'min' | 'max' | 'maxDrop' | 'maxRise' | 'estimate' | 'judge' | 'approximate'
> {
  proposed: boolean;
  /** To decide it on one tree, as the game is today. */
  runs: number;
  minutes: number;
  /** For a percentile, a miss is a share of the runs. */
  catches: Catch[];
}

export interface TableProbe {
  file: string;
  /** `fails`: the game could not be played with the wild values. `unknown`: the probe could not tell. */
  reaction: 'reacts' | 'fails' | 'none' | 'unknown';
  remark?: string;
}

export interface HarnessWarning {
  kind: 'ignores-seed' | 'not-repeatable' | 'carries-state' | 'ignores-table';
  /** The scenarios that it was seen in or, for `ignores-table`, the files. */
  subjects: string[];
  message: string;
  fix: string;
  replay?: string;
}

export interface Calibration {
  config: string;
  jobs: number;
  subjects: SubjectProfile[];
  bands: CostedBand[];
  /** Of all the bands on one tree. Those of one scenario share their runs. */
  cost: { runs: number; minutes: number };
  /** Absent when there is nothing to add. `yaml` holds whole top-level sections, and `replaces` those that exist. */
  proposal?: { yaml: string; replaces: string[] };
  tables: TableProbe[];
  warnings: HarnessWarning[];
  remarks: string[];
}
