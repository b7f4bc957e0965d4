import { isOfRoster } from '../bands/band.ts';
import { figureOf } from '../bands/describe.ts';
import type { Judged } from '../bands/judge.ts';
import { counted } from '../shared/figures.ts';
import { Confirmer, isOut, judgedBands } from './confirm.ts';
import { entryOf, nashGap } from './influence.ts';
import type { Knob } from './knobs.ts';
import { type Outcome, Repair } from './repair.ts';
import type { Resister } from './result.ts';
import type { Workshop } from './workshop.ts';

export interface Survey {
  judged: Judged[];
  goals: Set<string>;
  inherited: Set<string>;
  excused: Set<string>;
}

/** Judges the tree as it is. A miss that the base has too is a goal only if it is asked for, or if nothing else is out. */
export async function survey(shop: Workshop, seed: number, isAsked?: (id: string) => boolean): Promise<Survey> {
  const judged = await shop.judge(shop.bandsOn(seed), await shop.copy([]));
  const out = judged.filter(isOut).map(({ result }) => result);
  const own = out.filter(({ status }) => status !== 'inherited');
  const wanted = isAsked
    ? out.filter(({ id }) => isAsked(id))
    : own.some(({ status }) => status === 'broken')
      ? own
      : out;
  const rest = out.filter((result) => !wanted.includes(result));
  const idsOf = (results: typeof out): Set<string> => new Set(results.map(({ id }) => id));
  const inherited = idsOf(rest.filter(({ status }) => status === 'inherited'));
  const excused = idsOf(rest.filter(({ status }) => status !== 'inherited'));
  if (inherited.size > 0) {
    shop.remark(
      `Left as on the base: ${counted(inherited.size, 'band')} that it misses too. Name one with --only to repair it.`,
    );
  }
  if (excused.size > 0) shop.remark(`Left out by --only, and still out: ${[...excused].join(', ')}.`);
  const outcome = wanted.length > 0 ? 'red' : 'green';
  await shop.record({ kind: 'survey', seed, moves: [], outcome, bands: judgedBands(judged) }, new Map(), judged);
  return { judged, goals: idsOf(wanted), inherited, excused };
}

/** The goals whose repair pushed the blockers out: most likely those of their own kind, roster or scenario. */
function rivalsOf(blockers: readonly string[], goals: ReadonlySet<string>): string[] {
  const alike = [...goals].filter((id) => blockers.some((other) => isOfRoster({ id }) === isOfRoster({ id: other })));
  return alike.length > 0 ? alike : [...goals];
}

/** Repairs the goals. Those that resist are given up, told to `onResister`, and the rest are repaired without them. */
export async function repairMost(
  shop: Workshop,
  surveyed: Survey,
  { knobs, seed, onResister }: { knobs: readonly Knob[]; seed: number; onResister: (resister: Resister) => void },
): Promise<Extract<Outcome, { isConfirmed: true }> | undefined> {
  const confirmer = new Confirmer(shop, seed);
  const [goals, excused] = [new Set(surveyed.goals), new Set(surveyed.excused)];
  for (;;) {
    const outcome = await new Repair(shop, confirmer, {
      knobs,
      seed,
      goals,
      excused,
      inherited: surveyed.inherited,
    }).run();
    if (outcome.isConfirmed) return outcome;
    const stuck = new Set(outcome.stuck.map((id) => (id.startsWith(`${nashGap}/`) ? nashGap : id)));
    const blockers = [...stuck].filter((id) => !goals.has(id));
    const lost = [...goals].filter((id) => stuck.has(id));
    const bands = surveyed.judged.map(({ settled }) => settled.band);
    const hasEntry = bands.some((band) => lost.includes(band.id) && entryOf(band) !== undefined);
    // One entry that stays far out can hold the Nash gap open whatever the others do.
    const givenUp =
      lost.length > 0 ? [...lost, ...(hasEntry && goals.has(nashGap) ? [nashGap] : [])] : rivalsOf(blockers, goals);
    for (const band of bands.filter(({ id }) => givenUp.includes(id))) {
      goals.delete(band.id);
      excused.add(band.id);
      if (band.id === nashGap && hasEntry) continue;
      const sample = outcome.at.standings.find(({ watched }) => watched.band.id === band.id)?.reading.sample;
      onResister({
        band: band.id,
        title: band.title,
        entry: lost.length > 0 ? entryOf(band) : undefined,
        blockedBy: lost.length > 0 ? [] : blockers,
        knobs: knobs.filter((knob) => shop.influence.serves(knob, band)).map(({ address }) => address),
        closest: sample && !Number.isNaN(sample.estimate) ? figureOf(sample) : undefined,
      });
    }
    if (goals.size === 0) return undefined;
  }
}
