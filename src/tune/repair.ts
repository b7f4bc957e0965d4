import { isOfRoster } from '../bands/band.ts';
import type { Judged } from '../bands/judge.ts';
import { seedsOf } from '../bands/seeds.ts';
import { attempt } from '../harness/out-of-time.ts';
import { Fault } from '../shared/fault.ts';
import { type Confirmer, measuredBands } from './confirm.ts';
import { entryOf } from './influence.ts';
import type { Knob } from './knobs.ts';
import { narrowed } from './narrow.ts';
import { costOf, plan } from './plan.ts';
import { type Position, refusal } from './probe.ts';
import { probeShares, Screen } from './screen.ts';
import { editsOf, movedKnobs, movesBetween, type Setting, valueIn } from './setting.ts';
import { Slopes } from './slopes.ts';
import { isNeedy, measure } from './standing.ts';
import { Watchlist } from './watchlist.ts';
import type { Workshop } from './workshop.ts';

const mostMoves = 25;
const mostUndone = 3;
const mostRed = 8;
/** A smaller fall in cost, about 3% of one value, is not worth a round. */
const leastGain = 0.06;

export interface Task {
  knobs: readonly Knob[];
  seed: number;
  /** The ids of the bands to bring back, of those that may stay as they are on the base, and of those given up. */
  goals: ReadonlySet<string>;
  inherited: ReadonlySet<string>;
  excused: ReadonlySet<string>;
}

export type Outcome =
  | { isConfirmed: true; setting: Setting; judged: Judged[]; seeds: number[] }
  /** `stuck` has the ids of the bands that were still out at the end. */
  | { isConfirmed: false; at: Position; stuck: string[] };

/** One search for a setting that brings the goals back. It depends on the seeds alone, so the store can replay it. */
export class Repair {
  readonly #seed: number;
  readonly #watchlist: Watchlist;
  #at: Position = { setting: new Map(), standings: [] };

  constructor(
    private readonly shop: Workshop,
    private readonly confirmer: Confirmer,
    private readonly task: Task,
  ) {
    // Not the survey's seed, so that it acts only on a miss that shows twice.
    this.#seed = seedsOf(task.seed, 'tune', 'search')(0);
    this.#watchlist = new Watchlist(shop, this.#seed, task.inherited, task.excused);
  }

  async run(): Promise<Outcome> {
    const { shop, task } = this;
    this.#watchlist.add([...task.goals]);
    this.#at = await this.#measured(new Map());
    let [reds, collisions, failed] = [0, 0, [] as string[]];
    for (const share of probeShares) {
      const slopes = new Slopes();
      while (reds < mostRed) {
        await this.#descend(slopes, share);
        const { setting, standings } = this.#at;
        if (standings.some(({ miss }) => miss > 0)) break;
        const objection = setting.size > 0 ? await shop.objection(editsOf(setting)) : undefined;
        if (objection !== undefined) {
          shop.remark(`A repair was turned down: ${objection}`);
          this.#at = await this.#measured(await narrowed(shop, setting));
          continue;
        }
        const confirmation = await this.confirmer.confirm(setting, task.goals, task.excused);
        if (confirmation.failed.length === 0) return { isConfirmed: true, setting, ...confirmation };
        reds++;
        failed = confirmation.failed.map(({ result }) => result.id);
        this.#watchlist.add(failed);
        if (failed.some((id) => !task.goals.has(id) && !isOfRoster({ id })) && ++collisions === 2)
          this.#watchlist.addScenarios();
        this.#at = await this.#measured(setting);
      }
    }
    const out = this.#at.standings.filter(({ miss }) => miss > 0).map(({ watched }) => watched.band.id);
    return { isConfirmed: false, at: this.#at, stuck: out.length > 0 ? [...new Set(out)] : failed };
  }

  async #measured(setting: Setting): Promise<Position> {
    return {
      setting,
      standings: await measure(this.shop, this.#watchlist.all, await this.shop.copy(editsOf(setting))),
    };
  }

  /** Moving an entry that is in balance would push it out, so its values are the last resort. */
  #knobsFor(share: number): readonly Knob[] {
    const { influence } = this.shop;
    const inPlay = new Set(
      this.#watchlist.all.flatMap(({ band }) => [entryOf(band), ...Object.values(band.scenario?.fixture.duel ?? {})]),
    );
    const free = this.task.knobs.filter((knob) => {
      const owner = influence.ownerOf(knob);
      return owner === undefined || inPlay.has(owner) || knob.base !== undefined;
    });
    return free.length === 0 || Math.abs(share) > 1 ? this.task.knobs : free;
  }

  /** Moves while that pays. After a move that made things worse, the next is shorter. */
  async #descend(slopes: Slopes, share: number): Promise<void> {
    const { shop } = this;
    let refused: Setting | undefined;
    for (let [moves, undone, trust] = [0, 0, 2.5]; moves < mostMoves && undone < mostUndone; moves++) {
      const { setting, standings } = this.#at;
      if (standings.some(isNeedy)) await new Screen(shop, this.#knobsFor(share), slopes, this.#at, share).run();
      const cost = costOf(setting, standings);
      const planned = plan(setting, standings, slopes, trust);
      // With every estimate inside, what is left to gain is mostly noise, and there is more of that with more bands.
      const noise = standings.some(({ miss }) => miss > 0) ? 1 : Math.max(1, this.#watchlist.all.length / 2);
      if (cost - planned.cost < leastGain * noise) return;
      if (refused && movedKnobs(refused, planned.setting).length === 0) return;

      const knobs = movedKnobs(setting, planned.setting);
      const next = await attempt(() => this.#measured(planned.setting));
      const isPlayed = !(next instanceof Fault);
      const isKept = isPlayed && costOf(next.setting, next.standings) < cost;
      if (isPlayed) slopes.correct(setting, next.setting, standings, next.standings);
      else shop.remark(refusal(planned.setting, next));
      await shop.record(
        {
          kind: 'move',
          seed: this.#seed,
          moves: movesBetween(setting, planned.setting),
          outcome: isKept ? 'kept' : 'undone',
          bands: isPlayed ? measuredBands(next.standings) : [],
        },
        planned.setting,
      );
      if (isKept) {
        this.#at = next;
        trust = Math.min(4, 2 * trust);
      } else {
        refused = planned.setting;
        // A move that only tried to trim a good repair is not worth a second try.
        undone += standings.some(isNeedy) ? 1 : mostUndone;
        const strides = knobs.map(
          (knob) => Math.abs(valueIn(planned.setting, knob) - valueIn(setting, knob)) / slopes.spanOf(knob),
        );
        trust = Math.max(...strides) / 2;
      }
    }
  }
}
