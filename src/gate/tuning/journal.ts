import type { Judged } from '../../bands/judge.ts';
import type { Runner } from '../../harness/game.ts';
import type { Round, TuneResult } from '../../tune/result.ts';
import { movesBetween, type Setting } from '../../tune/setting.ts';
import { type History, type HistoryRecord, plotted } from '../history.ts';

/** Told of each round, and of the end, with the points that a page plots. */
export type OnRound = (result: TuneResult, history: HistoryRecord[]) => void;

/** The result so far. Each round also goes to the history, and to whoever is watching. */
export class Journal {
  result: TuneResult;
  #played = 0;

  constructor(
    private readonly blank: TuneResult,
    private readonly history: History,
    private readonly onRound?: OnRound,
  ) {
    this.result = structuredClone(blank);
  }

  restart(): void {
    this.result = structuredClone(this.blank);
  }

  readonly remark = (sentence: string): void => {
    if (!this.result.remarks.includes(sentence)) this.result.remarks.push(sentence);
  };

  async record(
    round: Omit<Round, 'round' | 'runs'>,
    setting: Setting,
    counts: Runner['counts'],
    judged?: Judged[],
  ): Promise<void> {
    const { result } = this;
    const number = result.rounds.length + 1;
    result.rounds.push({ round: number, ...round, runs: counts.played - this.#played });
    this.#played = counts.played;
    result.runs = { ...counts };
    if (judged) result[round.kind === 'survey' ? 'before' : 'after'] = judged.map((each) => each.result);
    const targets = new Map(result.before.map(({ id, min, max }) => [id, { min, max }]));
    await this.history.append({
      kind: 'tune',
      round: number,
      seed: round.seed,
      verdict: round.outcome,
      knobs: movesBetween(new Map(), setting),
      bands: round.bands.map((band) => ({ ...band, ...targets.get(band.id) })),
    });
    await this.publish();
  }

  /** Callers get just what the JSON file would hold. */
  async publish(): Promise<TuneResult> {
    const result = JSON.parse(JSON.stringify(this.result)) as TuneResult;
    this.onRound?.(result, plotted(await this.history.read()));
    return result;
  }
}
