import { latin, stems } from './foreign-words.ts';

const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));

/** What designers call the numbers that they tune. */
const stats = setOf(`
  accuracy agility ammo armor armour atk attack bonus bounty chance cooldown cost crit damage def defence defense dex
  dexterity difficulty dmg dodge dps drop durability energy evasion exp experience food fuel gold growth heal healing
  health hitpoints hp hunger income intelligence interest knockback life lifesteal loot luck mana mp mult multiplier odds
  penalty penetration power price probability production range rarity rate recoil regen reload resist resistance reward
  score shield spawn spd speed stamina str strength stun tax threat tier toughness upkeep wage wave weight xp yield
  ${latin.stats}`);

/** What they call the things that have such numbers. */
const subjects = setOf(`
  ability balance balancing boss buff building card character combat creature difficulty economy enemy equipment faction fighter
  gameplay hero loot mob monster perk progression recipe relic roster rule shop skill spell stat talent tech tower
  tunable tuning unit upgrade wave weapon ${latin.subjects}`);

/** Numbers for the eye, the ear, the build and the network. */
const presentation = setOf(`
  alpha anchor anim animation atlas audio blur border camera codepoint color colour fade font fps frame glow glyph h
  height hud hue icon layer margin offset opacity padding palette particle pitch pivot pixel port pos position px rect
  ms rgb rotation shake screen shader shadow sound sprite texture tile timeout timestamp tint uv version volume w width x y z zoom`);

const holders = setOf('item config constant content data database db def definition param setting table value');

export function wordsIn(name: string): string[] {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  const unaccented = spaced.normalize('NFD').replace(/(?<=[a-z])\p{M}+/gu, '');
  return unaccented.normalize().match(/\p{sc=Latin}+|[^\P{L}\p{sc=Latin}]+/gu) ?? [];
}

function mentions(vocabulary: Set<string>, name: string, stem?: RegExp): boolean {
  const forms = (word: string): string[] => [
    word,
    ...[/s$/, /es$/].map((end) => word.replace(end, '')),
    word.replace(/ies$/, 'y'),
  ];
  return wordsIn(name).some((word) => stem?.test(word) || forms(word).some((form) => vocabulary.has(form)));
}

export const namesStat = (name: string): boolean => mentions(stats, name, stems.stats);
export const namesSubject = (name: string): boolean => mentions(subjects, name, stems.subjects);
export const namesPresentation = (name: string): boolean => mentions(presentation, name);
export const namesHolder = (name: string): boolean => mentions(holders, name);
