export type BandStatus = 'holds' | 'broken' | 'inherited' | 'accepted' | 'undecided';

/** An estimate with the sample that it rests on. */
export interface Figure {
  estimate: number;
  /** Holds the true value at least as often as `method.confidence` says. Absent where the sample gives none. */
  interval?: [number, number];
  /** The runs that count for this metric. */
  runs: number;
}

export type LimitName = 'min' | 'max' | 'maxDrop' | 'maxRise';

/** The least true miss of an edge that fails the check 9 times in 10. */
export interface Catch {
  edge: LimitName;
  /** Absent when no miss is sure to be caught, or when a summary gives nothing to tell it by. */
  miss?: number;
}

export interface BandResult {
  id: string;
  /** In the designer's words: "casual, won", "knight, arena win rate". */
  title: string;
  status: BandStatus;
  /** A `rate` is a share from 0 to 1, shown as a percentage. The others are in the metric's own unit. */
  kind: 'rate' | 'mean' | 'percentile' | 'nashGap' | 'difference' | 'ratio';
  /** Whether the figures are shares, to be shown as percentages. */
  share: boolean;
  min?: number;
  max?: number;
  /** The miss that may slip through. For a percentile it is a share of the runs. */
  tolerance?: number;
  runs: number;
  /** Null when no run counted. */
  estimate: number | null;
  interval?: [number, number];
  /** The base on the same seeds, if it could be played. */
  base?: Figure;
  /** Head minus base on paired seeds. */
  change?: Figure;
  maxDrop?: number;
  maxRise?: number;
  /** The limit that the head is past, or that could not be settled. */
  edge?: LimitName;
  accept?: { upTo: number; why: string };
  /** `estimate` is fixed mode: the plain estimate on fixed seeds. */
  judge: 'sequential' | 'estimate';
  /** True when no exact test exists for it, so its error rates are only approximate. */
  approximate?: boolean;
  /** For an undecided band: about how many runs would settle it. Absent when no practical number would. */
  runsToSettle?: number;
  /** For a band whose runs ran out before its usual tolerance was ruled out: the misses that so few can catch. */
  catches?: Catch[];
  /** Plain sentences that qualify the result: the base is outside too, the params changed. */
  remarks?: string[];
  /** A config line to paste, such as the `accept` for a band that the base breaks too. */
  suggestion?: string;
  /** The band's place in the config. */
  file: string;
  line?: number;
  /** The addresses of the changed values that broke it. */
  causes: string[];
}

/** One of the config's `checks`. */
export interface CheckResult {
  id: string;
  command: string;
  status: 'holds' | 'broken' | 'inherited';
  code: number;
  baseCode?: number;
  /** The end of a failing script's output. */
  output?: string;
  /** How its failure stands to that on the base. */
  remark?: string;
  file: string;
  line?: number;
  causes: string[];
}
