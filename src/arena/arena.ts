import type { Band, Tree } from '../bands/band.ts';
import { type Planning, printsSummaries, scenarioBand } from '../bands/planning.ts';
import { seedsOf } from '../bands/seeds.ts';
import { Scenario } from '../bands/series.ts';
import type { ArenaConfig } from '../config/sections/arena.ts';
import { rosterBands, within } from '../config/targets.ts';
import type { Game } from '../harness/game.ts';
import { Fault } from '../shared/fault.ts';
import { didYouMean } from '../shared/suggest.ts';
import { entryGauge, nashGapGauge } from './gauges.ts';
import { duelFixture, Ledger } from './ledger.ts';
import { rosterOf } from './roster.ts';

export interface ArenaPlan {
  bands: Band[];
  matchups: Scenario[];
  entries: string[];
  /** Absent without a roster. */
  ledgerOf?: (tree: Tree) => Ledger;
}

export function planArena(planning: Planning): ArenaPlan {
  const { config, locate, tables, seed } = planning;
  const { arena = {} } = config;
  if (!arena.roster) return { ...planMatchups(planning, arena, []), entries: [] };
  const place = locate('arena', 'roster');
  if (printsSummaries(config)) {
    const message = 'A roster is judged duel by duel, but a command with {runs} prints one summary.';
    throw new Fault({ ...place, message, fix: 'Give the command {seed} or {seeds}, or use named matchups.' });
  }
  const { entries } = rosterOf(arena, tables, place);

  // Each tree fields its own roster: dropping an entry can unbalance the rest, and only the base's roster shows that.
  const ledgers = new WeakMap<Game, Map<string, Ledger>>();
  const byTree = new WeakMap<Tree, Ledger>();
  const ledgerOf = (tree: Tree): Ledger => {
    const known = byTree.get(tree);
    if (known) return known;
    const own = tree.config.arena?.roster ? tree.config.arena : arena;
    const roster = rosterOf(own, tree.tables, place);
    const ofGame = ledgers.get(tree.game) ?? new Map<string, Ledger>();
    const key = JSON.stringify(roster.entries);
    const ledger = ofGame.get(key) ?? new Ledger(tree.game, roster, arena, seed);
    ledgers.set(tree.game, ofGame.set(key, ledger));
    byTree.set(tree, ledger);
    return ledger;
  };

  const own = new Map(Object.entries(arena.entries ?? {}));
  for (const entry of [...own.keys()].filter((name) => !entries.includes(name))) {
    const message = `arena.entries names "${entry}", which is not in the roster.`;
    throw new Fault({ ...locate('arena', 'entries', entry), message, fix: didYouMean(entry, entries) });
  }
  const { winRate, nashGap } = rosterBands(arena);
  const fixture = { params: arena.params ?? {} };
  const bands = entries
    .filter((entry) => winRate ?? own.has(entry))
    .map((entry): Band => ({
      id: `arena/entries/${entry}`,
      title: `${entry}, arena win rate`,
      subject: entry,
      place: own.has(entry) ? locate('arena', 'entries', entry) : locate('arena', 'winRate'),
      target: within(arena, { ...winRate, ...own.get(entry) }),
      fixture,
      gauge: entryGauge(ledgerOf, entry, 2 * (entries.length - 1)),
    }));
  if (nashGap) {
    bands.push({
      id: 'arena/nashGap',
      title: 'arena, Nash gap',
      subject: 'arena',
      place: locate('arena', 'nashGap'),
      target: within(arena, nashGap),
      fixture,
      gauge: nashGapGauge(ledgerOf, entries.length),
    });
  }
  const named = planMatchups(planning, arena, entries);
  return { bands: [...bands, ...named.bands], matchups: named.matchups, entries, ledgerOf };
}

function planMatchups(
  planning: Planning,
  arena: ArenaConfig,
  entries: string[],
): Pick<ArenaPlan, 'bands' | 'matchups'> {
  const planned = Object.entries(arena.matchups ?? {}).map(([name, matchup]) => {
    const usual = duelFixture(arena, matchup.a, matchup.b);
    // Params of its own may bring other entries in, as in two against one, so their rows may matter too.
    const isPlain = !matchup.params && entries.includes(matchup.a) && entries.includes(matchup.b);
    const fixture = {
      ...usual,
      label: name,
      scenario: name,
      params: { ...arena.params, ...matchup.params },
      uses: matchup.uses ?? (matchup.params ? undefined : arena.uses),
      roster: isPlain ? usual.roster : undefined,
    };
    const scenario = new Scenario(fixture, seedsOf(planning.seed, 'matchup', name));
    const bands = Object.entries(matchup.bands).map(([key, band]) =>
      scenarioBand(planning, scenario, {
        prefix: 'arena/matchups',
        key,
        band: within(within(arena, matchup), band),
        place: planning.locate('arena', 'matchups', name, 'bands', key),
      }),
    );
    return { scenario, bands };
  });
  return { bands: planned.flatMap(({ bands }) => bands), matchups: planned.map(({ scenario }) => scenario) };
}
