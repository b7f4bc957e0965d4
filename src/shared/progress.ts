export interface Progress {
  /** What is going on now, such as "Playing" or "Running setup". */
  stage: string;
  /** Runs played and reused so far. */
  runs?: number;
  settled?: number;
  bands?: number;
  secondsLeft?: number;
}

export type OnProgress = (progress: Progress) => void;
