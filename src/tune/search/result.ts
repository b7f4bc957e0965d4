import type { Figure } from '../../bands/result.ts';
import type { Place, Problem } from '../../shared/fault.ts';
import type { Finding } from '../../shared/finding.ts';

export type ParamValue = string | number | boolean;
export type Params = Readonly<Record<string, unknown>>;

export interface Goal {
  direction: 'maximise' | 'minimise';
  /** Written as a band's key is. */
  metric: string;
}

export interface SearchedParam {
  name: string;
  range?: { min: number; max: number; step: number };
  choices?: ParamValue[];
  /** True when nobody stated the range or the choices. */
  guessed: boolean;
  /** Absent when the scenario does not set it. */
  start?: unknown;
  best?: unknown;
  /** The end of the range that the best value is at. */
  edge?: 'min' | 'max';
  /** True when other values of it changed no run. */
  idle?: boolean;
  /** Where several moved: the best minus the best with only this param put back, on fresh seeds. */
  effect?: Figure;
}

/** One of the scenario's bands, as the best params play it. */
export interface BandAtBest extends Place {
  id: string;
  metric: string;
  share: boolean;
  min?: number;
  max?: number;
  status: 'holds' | 'broken' | 'undecided';
  /** Whether the scenario's own params break it too. */
  brokenAtStart: boolean;
  start?: Figure;
  best?: Figure;
}

/** Params with their metric on fresh seeds. There is no figure when no run counted. */
export interface Confirmed {
  params: Params;
  figure?: Figure;
}

export interface Confirmation {
  /** `better` only when fresh seeds show it. */
  outcome: 'better' | 'no-better';
  /** Whether the metric is a share, to be shown as a percentage. */
  share: boolean;
  start: Confirmed;
  /** The start again, when nothing beats it. */
  best: Confirmed;
  /** The winner of the climb, when fresh seeds did not bear it out. */
  unconfirmed?: Confirmed;
  /** The winner of the climb minus the start, on paired fresh seeds. A percentile has none. */
  change?: Figure;
  /** True for a mean on too few runs to trust its interval. */
  approximate: boolean;
  freshSeeds: number;
  bands: BandAtBest[];
}

export interface SearchResult extends Confirmation {
  scenario: string;
  goal: Goal;
  params: SearchedParam[];
  /** The scenario's params that were not searched. */
  held: string[];
  /** The best params as an entry of the config, and the key that it goes under. */
  paste?: { under: string; name: string; replaces: boolean; text: string };
  /** Params on which the game failed. They were left out, so the ceiling may be higher. */
  failures: (Problem & { params: Params })[];
  findings: Finding[];
  method: {
    seed: number;
    budget: number;
    confidence: number;
    /** The mixes of params that were tried, and that there are. */
    tried: number;
    mixes: number;
    /** False when the budget ran out while the climb was still gaining. */
    settled: boolean;
    replay: string;
  };
  runs: { played: number; reused: number };
}
