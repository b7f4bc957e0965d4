export { check, diff } from './gate/library.ts';

export type { ArenaResult } from './arena/result.ts';
export type { BandResult, BandStatus, CheckResult, Figure } from './bands/result.ts';
export type { Diagnosis, Reach } from './causes/result.ts';
export type { DiffOptions, PublicCheckOptions as CheckOptions } from './gate/options.ts';
export type {
  Data,
  Duel,
  DuelInput,
  DuelMetrics,
  Metric,
  Metrics,
  Params,
  Play,
  PlayInput,
  Row,
  Scalar,
} from './harness-types.ts';
export type { NoteStatus, NoteVerdict } from './notes/result.ts';
export type { Method, NotedChange, PassName, PassOutcome, Report, Verdict } from './report/report.ts';
export type { ReviewResult } from './review/result.ts';
export type { Problem } from './shared/fault.ts';
export type { Finding } from './shared/finding.ts';
export type { Progress } from './shared/progress.ts';
export type { Change, Sweep } from './tables/change.ts';
