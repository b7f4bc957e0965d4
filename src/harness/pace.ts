import { type HarnessConfig, modeOf } from '../config/sections/harness.ts';
import type { Run } from './game.ts';
import { defaultTimeout, type Outcome } from './players/player.ts';

// Long enough to make the round trip cheap, and short enough for an urgent band to cut in.
const batchMs = 250;
// Below this, handing work to a second process costs more than it saves.
const leastMs = 10;
const mostRuns = 4096;
// Their list fits the 8,191 characters of a Windows command line.
const mostSeeds = 500;

/** Sizes batches by how long each scenario's runs have taken. A scenario's first run goes alone. */
export class Pace {
  private readonly msPerRun = new Map<string, number>();

  constructor(
    private readonly harness: HarnessConfig,
    private readonly jobs: number,
  ) {}

  batchSize(runs: readonly Run[], start: number): number {
    const { command, timeout = defaultTimeout } = this.harness;
    const { fixture } = runs[start]!;
    const ms = this.msPerRun.get(fixture.scenario);
    if (ms === undefined || (command && modeOf(command) !== 'seeds')) return 1;
    // Batches shrink towards the end, so that no process is left to finish a long one alone.
    const rest = (runs.length - start) / this.jobs;
    if (!command) return Math.ceil(Math.min(batchMs / ms, Math.max(rest, leastMs / ms), mostRuns));
    // A script may print nothing until it ends, so its whole batch should fit in one timeout.
    const most = Math.min(
      Math.ceil(runs.length / this.jobs),
      mostSeeds,
      Math.max(8, (Math.min(timeout, 20) * 250) / ms),
    );
    let size = 1;
    while (size < most && runs[start + size]?.fixture === fixture) size++;
    return size;
  }

  async timed(batch: readonly Run[], play: () => Promise<Outcome>): Promise<Outcome> {
    const began = performance.now();
    const outcome = await play();
    const ms = Math.max((performance.now() - began) / batch.length, 0.001);
    if (!outcome.failure) this.msPerRun.set(batch[0]!.fixture.scenario, ms);
    return outcome;
  }
}
