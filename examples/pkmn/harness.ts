import { Battle, Dex, type Format, type Pokemon, PRNG, type PRNGSeed, toID } from '@pkmn/sim';

type Entry = Record<'hp' | 'atk' | 'def' | 'spa' | 'spd' | 'spe', number> & { name: string; moves: string };
type Move = { name: string; power: number };

interface Request {
  a: string;
  b: string;
  params?: { mistakes?: number };
  seed: number;
  data: Record<string, unknown>;
}

const level = 50;
const mostTurns = 30;
const formats = new Map<string, Format>();

export function duel({ a, b, params, seed, data }: Request): object {
  const roster = data['examples/pkmn/roster.csv'] as Entry[];
  const format = overlaid(roster, data['examples/pkmn/moves.csv'] as Move[]);
  const side = (name: string, seat: string) => ({ name: seat, team: [setOf(roster, name)] });
  const battle = new Battle({
    formatid: format.id,
    format,
    seed: engineSeed(seed, 1),
    p1: side(a, 'a'),
    p2: side(b, 'b'),
  } as ConstructorParameters<typeof Battle>[0]);

  const dice = new PRNG(engineSeed(seed, 2));
  const [first, second] = [battle.p1.active[0]!, battle.p2.active[0]!];
  const used = { a: [] as string[], b: [] as string[] };
  const choose = (self: Pokemon, foe: Pokemon, log: string[]): string => {
    const slot = dice.random() < (params?.mistakes ?? 0.4) ? dice.random(self.moves.length) : bestSlot(self, foe);
    log.push(self.moveSlots[slot]!.move);
    return `move ${slot + 1}`;
  };
  while (!battle.ended && used.a.length < mostTurns) {
    battle.makeChoices(choose(first, second, used.a), choose(second, first, used.b));
  }
  const winner = battle.winner === 'a' || battle.winner === 'b' ? battle.winner : 'draw';
  const finisher = winner === 'draw' ? null : (winner === 'a' ? first : second).lastMove?.name;
  return { winner, turns: used.a.length, abilities: used, finisher: finisher ?? null };
}

/** A format whose species and moves carry the tables' numbers. Building one takes as long as dozens of duels. */
function overlaid(roster: Entry[], moves: Move[]): Format {
  const key = JSON.stringify([roster, moves]);
  const known = formats.get(key);
  if (known) return known;

  // The engine would accept a misspelt name, and play on without the table's numbers.
  const unknown =
    roster.find(({ name }) => !Dex.species.get(name).exists) ?? moves.find(({ name }) => !Dex.moves.get(name).exists);
  if (unknown) throw new Error(`@pkmn/sim has no species or move named ${unknown.name}`);

  // A mod id keeps the first data that it is given, and `baseStats` replaces all six stats.
  const mod = `overlay${formats.size}`;
  const species = roster.map(({ name, hp, atk, def, spa, spd, spe }) => [
    toID(name),
    { inherit: true, baseStats: { hp, atk, def, spa, spd, spe } },
  ]);
  const powers = moves.map(({ name, power }) => [toID(name), { inherit: true, basePower: power }]);
  Dex.mod(mod, { Species: Object.fromEntries(species), Moves: Object.fromEntries(powers) });

  // Battle takes its data from the format's mod alone. Nobody reads the battle log, so none is written.
  const custom = Dex.formats.get('gen9customgame');
  const silent = { ...custom.battle, add() {}, addMove() {}, attrLastMove() {} };
  const format = { ...custom, mod, debug: false, ruleset: [], ruleTable: null, battle: silent } as Format;
  formats.set(key, format);
  return format;
}

function setOf(roster: Entry[], name: string): object {
  const entry = roster.find((row) => row.name === name);
  if (!entry) throw new Error(`The roster has no entry named ${name}`);
  return { species: name, level, ability: 'No Ability', gender: 'N', moves: entry.moves.split('|') };
}

function engineSeed(seed: number, stream: number): PRNGSeed {
  return `${stream},${seed >>> 16},${seed & 0xffff},${Math.imul(seed, 0x9e3779b1) >>> 16}`;
}

/** The move with the most expected damage. */
function bestSlot(self: Pokemon, foe: Pokemon): number {
  const { dex } = self.battle;
  const damage = self.moves.map((id) => {
    const move = dex.moves.get(id);
    if (!dex.getImmunity(move.type, foe.types)) return 0;
    const [attack, defence] = move.category === 'Physical' ? (['atk', 'def'] as const) : (['spa', 'spd'] as const);
    const typing = 2 ** dex.getEffectiveness(move.type, foe.types) * (self.types.includes(move.type) ? 1.5 : 1);
    return (move.basePower * typing * self.storedStats[attack]) / foe.storedStats[defence];
  });
  return damage.indexOf(Math.max(...damage));
}
