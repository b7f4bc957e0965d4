// Tells whether a game reads some files of its own tree, by spoiling them in a copy and seeing if its runs change or
// fail. A game that takes them from anywhere else, such as a bundle or the user's checkout, plays on as before.
import { differing, playRuns, runsOf, spreadOf, type Subject } from '../adopt/calibrate/subject.ts';
import { withOtherTexts, withWildValues } from '../adopt/calibrate/wild-values.ts';
import type { Tree } from '../bands/band.ts';
import { passEvidence } from '../bands/limits.ts';
import { printsSummaries } from '../bands/planning.ts';
import { type HarnessConfig, isSeeded } from '../config/sections/harness.ts';
import type { Metric, Metrics, Run } from '../harness/game.ts';
import { attempt } from '../harness/out-of-time.ts';
import { SetupFailed } from '../harness/setup-failed.ts';
import { spoiledCopy } from '../harness/side.ts';
import { Fault } from '../shared/fault.ts';
import { total } from '../shared/total.ts';
import { deviationOf, meanOf } from '../stats/sample.ts';
import { leansOutward, signsOf } from '../stats/signs.ts';
import type { Stage } from './stage.ts';
import { type Version, withFiles } from './version.ts';

const garbage = Buffer.from('<{"\0 spoiled\n');
const mostSubjects = 64;
const mostRuns = 32;
const mostFaults = 3;
/** Rewriting every number takes far more memory than reading the tables does. */
const mostWildBytes = 2 ** 21;
const summarised = 50;
/** A difference counts once it has come this often for one run. A timing, or a game that ignores its seed, differs anyway. */
const repeats = 4;

export function withUnreadable(version: Version, files: readonly string[]): Version {
  const snapshot = version.snapshot.withEdits(new Map(files.map((file) => [file, garbage])));
  return { ...version, snapshot, tables: version.tables.filter(({ file }) => !files.includes(file)) };
}

async function withWild(version: Version, files: readonly string[], flipped: boolean): Promise<Version | undefined> {
  const edits = new Map<string, Uint8Array>();
  for (const table of version.tables.filter(({ file }) => files.includes(file))) {
    const bytes = (await withWildValues(table, flipped)) ?? (await withOtherTexts(table));
    if (bytes) edits.set(table.file, bytes);
  }
  return edits.size > 0 ? withFiles(version, edits) : undefined;
}

/** A tree, with what can be played on it. */
export interface Playable {
  version: Version;
  tree: Tree;
  /** Those that the verdict rests on. A fault in one of their runs is thrown. */
  subjects: readonly Subject[];
  /** The rest, which are passed over if they cannot be played. */
  others: readonly Subject[];
  /** The most runs of one scenario that any band may take. */
  maxRuns: number;
}

export async function readsAny(stage: Stage, game: Playable, files: readonly string[]): Promise<boolean> {
  const { version, tree } = game;
  const { harness = {} } = tree.config;
  const tried = async (spoiled: Version | Fault | undefined, more?: HarnessConfig): Promise<Outcome | undefined> => {
    if (!spoiled || spoiled instanceof Fault) return undefined;
    // A game that is said to have no seed is kept out of the store.
    const config = { ...tree.config, harness: { ...harness, ...more, seeded: false } };
    const copy = stage.treeOf(spoiled, spoiledCopy, undefined, config);
    return compare(game, copy).finally(() => copy.game.release());
  };
  const unreadable = await tried(withUnreadable(version, files));
  if (unreadable === 'reacts') return true;
  // A build that stops at them has read them, which counts if the game needs what the build makes.
  if (unreadable === 'unbuilt' && (!harness.build || (await tried(version, { build: undefined })) === 'reacts'))
    return true;

  const bytes = total(version.tables.map((table) => (files.includes(table.file) ? table.bytes.length : 0)));
  const wild: (Outcome | undefined)[] = [];
  for (const flipped of bytes > mostWildBytes ? [] : [false, true]) {
    wild.push(await tried(await attempt(() => withWild(version, files, flipped))));
    if (wild.includes('reacts')) return true;
  }
  // Where no spoiled copy can be built, the build is all that can be seen to read them.
  return unreadable === 'unbuilt' && !wild.includes('alike');
}

type Outcome = 'reacts' | 'alike' | 'unbuilt';

/** One run settles it for most games. Then come one of every scenario, and more of each. */
function batchesOf(game: Playable, isSummary: boolean): { batch: Run[]; isNeeded: boolean }[] {
  const subjects = [game.subjects, game.others].flatMap((some) => spreadOf(some, mostSubjects));
  const each = isSummary
    ? isSeeded(game.tree.config.harness)
      ? 1
      : repeats
    : Math.min(game.maxRuns, Math.max(4, Math.ceil(mostRuns / subjects.length)));
  const stretch = (from: number, to: number): ReturnType<typeof batchesOf> =>
    subjects.map((subject) => ({ batch: runsOf(subject, from, to), isNeeded: game.subjects.includes(subject) }));
  return [...stretch(0, 1), ...(each > 1 ? stretch(1, each) : [])];
}

async function compare(game: Playable, copy: Tree): Promise<Outcome> {
  const { tree } = game;
  const { harness } = tree.config;
  const isSummary = printsSummaries(tree.config);
  const pairs: [Metrics, Metrics][] = [];
  const unrepeatable = new Set<string>();
  const faults: Fault[] = [];
  for (const { batch, isNeeded } of batchesOf(game, isSummary)) {
    const playing = attempt(() => playRuns(copy, batch, summarised));
    // No proof is stored for a game with no seed, so if it fails unspoiled too, the judge is left to say so.
    const early = harness?.seeded === false && isNeeded ? await playing : undefined;
    if (early instanceof Fault && !(early instanceof SetupFailed)) return 'reacts';
    const [own, spoiled] = await Promise.all([attempt(() => playRuns(tree, batch, summarised)), playing]);
    if (own instanceof Fault && (isNeeded || own instanceof SetupFailed)) throw own;
    if (own instanceof Fault) {
      // A game that fails one scenario after another shows nothing, and each may take a timeout.
      if (faults.push(own) >= mostFaults && pairs.length === 0) break;
      continue;
    }
    if (spoiled instanceof Fault) return spoiled instanceof SetupFailed ? 'unbuilt' : 'reacts';
    for (const [at, metrics] of own.entries()) {
      pairs.push([metrics, spoiled[at]!]);
      const changed = differing(metrics, spoiled[at]!).filter((name) => !unrepeatable.has(name));
      if (changed.length === 0 || !isSeeded(harness)) continue;
      const again = await attempt(() => playRuns(copy, Array<Run>(repeats - 1).fill(batch[at]!), summarised));
      if (again instanceof Fault) return 'reacts';
      for (const name of again.flatMap((each) => differing(each, spoiled[at]!))) unrepeatable.add(name);
      if (changed.some((name) => !unrepeatable.has(name))) return 'reacts';
    }
  }
  if (pairs.length === 0 && faults[0]) throw faults[0];
  return !isSeeded(harness) && shifts(pairs, isSummary) ? 'reacts' : 'alike';
}

/** For a game with no seed: whether some metric leans one way over all the runs. */
function shifts(pairs: readonly [Metrics, Metrics][], isSummary: boolean): boolean {
  const names = [...new Set(pairs.flatMap(([own, spoiled]) => differing(own, spoiled)))];
  return names.some((name) => {
    const figureOf = (value: Metric | undefined): number =>
      typeof value === 'string' ? Number(value === pairs[0]![0][name]) : Number(value ?? -1e100);
    const steps = pairs.map(([own, spoiled]) => figureOf(spoiled[name]) - figureOf(own[name]));
    // Summaries are too dear for signs, but each is a mean of many runs, so their differences are near to normal.
    if (isSummary) return Math.abs(meanOf(steps)) * Math.sqrt(steps.length) > 8 * deviationOf(steps);
    return ([1, -1] as const).some((way) => leansOutward(signsOf(steps, way), 2 * passEvidence * names.length));
  });
}
