import type { Band } from '../bands/band.ts';
import type { Runner } from '../harness/game.ts';
import type { OnProgress } from '../shared/progress.ts';
import { total } from '../shared/total.ts';

const everyMs = 200;

/** Tells a few times a second what is going on, what is settled and about how long the rest will take. */
export class Ticker {
  #stage = 'Playing';
  #aside?: { stage: string; runs: number };
  #runsLeft = new Map<Band, number>();
  #counts = (): Runner['counts'] => ({ played: 0, reused: 0 });
  #first?: { at: number; played: number };
  #timer?: NodeJS.Timeout;

  constructor(private readonly onProgress?: OnProgress) {}

  start(counts: () => Runner['counts']): void {
    this.#counts = counts;
    if (this.onProgress) this.#timer = setInterval(() => this.#tick(), everyMs).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** Starts a stage, with the bands that it has to settle. */
  enter(stage: string, bands: readonly Band[] = []): void {
    this.#stage = stage;
    this.#aside = undefined;
    this.#runsLeft = new Map(bands.map((band) => [band, Math.max(16, band.gauge.unit)]));
    this.#tick();
  }

  /** Something such as a build, which is shown until runs come in again. */
  aside(stage: string | undefined): void {
    this.#aside = stage === undefined ? undefined : { stage, runs: this.#counts().played };
    this.#tick();
  }

  readonly onLook = (band: Band, runsLeft: number): void => {
    this.#runsLeft.set(band, runsLeft);
  };

  #tick(): void {
    const { played, reused } = this.#counts();
    if (this.#aside && played > this.#aside.runs) this.#aside = undefined;
    const left = [...this.#runsLeft.values()];
    this.onProgress?.({
      stage: this.#aside?.stage ?? this.#stage,
      runs: played + reused,
      ...(left.length > 0 && {
        bands: left.length,
        settled: left.filter((runs) => runs === 0).length,
        secondsLeft: this.#secondsLeft(played),
      }),
    });
  }

  #secondsLeft(played: number): number | undefined {
    // The clock starts at the first result, so that setup does not count against the pace.
    if (played > 0) this.#first ??= { at: Date.now(), played };
    if (!this.#first || played - this.#first.played < 16) return undefined;
    const bySubject = new Map<string, number>();
    for (const [{ subject, gauge }, runs] of this.#runsLeft) {
      bySubject.set(subject, Math.max(bySubject.get(subject) ?? 0, runs * (gauge.cost ?? 1)));
    }
    const runs = total(bySubject.values());
    return (runs * (Date.now() - this.#first.at)) / 1000 / (played - this.#first.played);
  }
}
