import { deadDuels } from '../../arena/dead-duels.ts';
import { followUpCounters } from '../../arena/diagnosis-follow-up.ts';
import { diagnoseArena } from '../../arena/diagnosis.ts';
import { type Band, comparesWithBase, isOfEntry, isOfRoster, statedId, type Tree } from '../../bands/band.ts';
import { type Checking, judgeCheck } from '../../bands/checks.ts';
import { deadRuns } from '../../bands/dead-runs.ts';
import { judge, type Judgement } from '../../bands/judge.ts';
import { printsSummaries } from '../../bands/planning.ts';
import type { CheckResult } from '../../bands/result.ts';
import type { Uncompared } from '../../bands/uncompared.ts';
import { Fault, orFault, unlessFault } from '../../shared/fault.ts';
import type { Finding } from '../../shared/finding.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { CheckOptions } from '../options.ts';
import { spoiledForScript } from '../proof.ts';
import type { Sides } from '../sides.ts';
import type { Stage } from '../stage.ts';
import { idMatcher, planSuite, type Suite } from '../suite.ts';
import { baseForScripts } from '../trees.ts';

export interface Trees {
  head: Tree;
  base?: Tree;
  /** Why the base's runs are not to be trusted. */
  baseFault?: Fault;
}

export interface Played extends Judgement {
  suite: Suite;
  checks: CheckResult[];
  diagnosis?: ReturnType<typeof diagnoseArena>;
}

/** The bands and checks that `--only` leaves. */
export function chosen(suite: Suite, { loaded }: Sides, only?: string): { bands: Band[]; checks: [string, string][] } {
  const matches = idMatcher(only);
  const all = Object.entries(loaded.config.checks ?? {});
  const bands = suite.bands.filter(({ id }) => matches(id));
  const checks = all.filter(([name]) => matches(`checks/${name}`));
  if (only === undefined || bands.length + checks.length > 0) return { bands, checks };
  const names = [
    ...suite.bands.flatMap(({ id, subject }) => [subject.replace(/\[.*/, ''), id]),
    ...all.map(([name]) => `checks/${name}`),
  ];
  throw new Fault({ message: `No band or check matches "${only}".`, fix: didYouMean(only, names) });
}

/** Plays every band and check until it is decided. */
export async function play(sides: Sides, stage: Stage, trees: Trees, options: CheckOptions): Promise<Played> {
  const { loaded } = sides;
  const suite = planSuite(loaded, sides.head.tables, options);
  const wanted = chosen(suite, sides, options.only);
  const bands = await playable(wanted.bands, sides.restored, trees.head);
  const playsBase = bands.length > 0 && trees.base?.game.id !== trees.head.game.id && (await trees.base?.game.isNew());
  stage.ticker.enter('Playing', bands, playsBase);
  const isOwnBase = sides.ownBase !== undefined;
  const scripts: Checking = {
    head: trees.head,
    base: baseForScripts(sides, stage, trees),
    isOwnBase,
    locate: loaded.locate,
    spoiledBase: (command) => trees.base && spoiledForScript(sides, stage, trees.base, command),
  };
  const [judgement, checks] = await Promise.all([
    judge(bands, { ...suite, ...trees, isOwnBase, baseBands: bandsOfBase(sides), onLook: stage.ticker.onLook }),
    Promise.all(wanted.checks.map(([name, command]) => judgeCheck(name, command, scripts))),
  ]);
  const settled = judgement.bands.map((each) => each.settled);
  const dead = await Promise.all(
    (printsSummaries(loaded.config) ? [] : suite.scenarios).map((scenario) => {
      const own = settled.filter(({ band }) => band.scenario === scenario);
      return deadRuns(scenario, own, { ...trees, maxRuns: suite.maxRuns });
    }),
  );
  const findings: Finding[] = [...judgement.findings, ...checks.flatMap((each) => each.findings), ...dead.flat()];
  const uncompared = [
    ...judgement.uncompared,
    ...checks.flatMap((each) => each.uncompared),
    ...(sides.ownBase === 'branch' ? bands.filter(comparesWithBase).map(comparedWithItself) : []),
  ];
  const played = { ...judgement, suite, findings, uncompared, checks: checks.map(({ result }) => result) };

  const ofRoster = settled.filter(({ band }) => isOfRoster(band));
  const { ledgerOf } = suite.arena;
  if (!ledgerOf || ofRoster.length === 0) return played;
  const place = loaded.locate('arena');
  const isComparable = judgement.bands.some(({ result }) => isOfRoster(result) && result.base);
  const before = trees.base && isComparable ? ledgerOf(trees.base) : undefined;
  // Fixed mode plays just the runs that it states.
  if (ofRoster.some(({ band }) => band.target.judge !== 'estimate')) {
    const broken = ofRoster.filter(({ band, status }) => status === 'broken' && isOfEntry(band));
    await followUpCounters(ledgerOf(trees.head), before, new Set(broken.map(({ band }) => band.subject)));
  }
  const diagnosis = diagnoseArena(ledgerOf(trees.head).tally, before?.tally, place);
  return {
    ...played,
    diagnosis,
    findings: [...findings, ...deadDuels(ledgerOf(trees.head), place), ...diagnosis.findings],
  };
}

function comparedWithItself({ id, place }: Band): Uncompared {
  const message = `${id} cannot be compared with the base, which is this same commit.`;
  return { id, problem: { ...place, message, fix: 'Give --base the branch that this one is to be merged into.' } };
}

export function bandsOfBase({ base }: Sides): Band[] {
  const bands = orFault(() => (base?.loaded ? planSuite(base.loaded, base.tables).bands : []));
  // A base whose bands cannot be spelled out has none for the head to inherit.
  return bands instanceof Fault ? [] : bands;
}

/** A scenario that was dropped without being retired may be gone from the game too. Its finding says enough. */
async function playable(bands: Band[], restored: string[], head: Tree): Promise<Band[]> {
  const works = await Promise.all(
    bands.map(async ({ id, gauge }) => {
      const isRestored = restored.includes(statedId(id));
      return !isRestored || !gauge.probe || (await unlessFault(gauge.probe(head))) !== undefined;
    }),
  );
  return bands.filter((_, index) => works[index]);
}
