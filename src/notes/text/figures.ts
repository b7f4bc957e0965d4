import type { Amount, Token } from './tokens.ts';

/** What a note says that a number did. */
export type Figure = (
  | { kind: 'pair'; from: Amount; to: Amount; /** The "(+50%)" after it. */ step?: Amount }
  | { kind: 'value'; to: Amount }
  | { kind: 'step'; by: Amount }
  | { kind: 'factor'; by: Amount }
) & {
  /** It may be no claim at all, as in "deals 10 to 20 damage", so it can confirm a change but hardly accuse one. */
  tentative?: boolean;
  /** Its place in a slash list. */
  level?: number;
};

/** The figures that tokens `start` to `end` (exclusive) spell: several for a slash list. */
export interface Phrase {
  start: number;
  end: number;
  figures: Figure[];
}

const letters = new Map(
  Object.entries({
    f: 'from',
    t: 'to',
    b: 'by',
    w: 'was were previously formerly originally old before ←',
    n: 'now new after',
    '(': '(',
    ')': ')',
    ',': ', ; - – — | /',
    ':': ': =',
    '&': 'and but &',
  }).flatMap(([letter, words]) => words.split(' ').map((word): [string, string] => [word, letter])),
);

/**
 * Figures are found by their shape: one letter for each token, as above, with N for an amount, S for a signed one,
 * > for an arrow, d for a direction word and x for any other word. Every repeat is bounded, so matching is linear.
 */
function letterOf(token: Token): string {
  if (token.kind === 'amounts') return token.amounts?.[0]?.signed ? 'S' : 'N';
  if (token.kind === 'arrow') return '>';
  return letters.get(token.text) ?? (token.cue?.direction ? 'd' : token.kind === 'word' ? 'x' : '.');
}

const restated = String.raw`(?:\([NS]\))?`;
const pairShapes = [
  String.raw`f?(?<from>[NS])${restated}x{0,3}>(?:[NS]>){0,5}x{0,2}?(?<to>[NS])`,
  String.raw`fx{0,2}(?<from>[NS])x{0,4}${restated}d?tx{0,2}?(?<to>[NS])`,
  String.raw`w:?x{0,2}(?<from>[NS])x{0,3}[,&)]{0,2}x{0,2}n:?x{0,2}(?<to>[NS])`,
  String.raw`t?(?<to>[NS])x{0,5}${restated}[,(]?d?[fw]:?x{0,2}?(?<from>[NS])\)?`,
].map((shape) => new RegExp(String.raw`${shape}(?:x{0,2}\((?:(?<step>S)|w?N)\))?`, 'dg'));

const looseShapes: [RegExp, (amount: Amount) => Figure][] = [
  [/bx{0,2}?(?<it>[NS])/dg, (by) => ({ kind: by.unit === 'x' ? 'factor' : 'step', by })],
  [/(?<it>N)(?=x?d)/dg, (by) => ({ kind: by.unit === 'x' ? 'factor' : 'step', by, tentative: !by.unit })],
  [/t(?<it>[NS])/dg, (to) => ({ kind: 'value', to })],
  [/(?<it>S)/dg, (by) => ({ kind: 'step', by })],
  [/(?<=d)(?<it>N)/dg, (by) => ({ kind: by.unit === 'x' ? 'factor' : 'step', by, tentative: !by.unit })],
  [/(?<=:|nx{0,2})(?<it>N)/dg, (to) => (to.unit === 'x' ? { kind: 'factor', by: to } : { kind: 'value', to })],
  [/(?<it>N)/dg, (to) => (to.unit === 'x' ? { kind: 'factor', by: to } : { kind: 'value', to, tentative: true })],
];

/** Finds "12 → 18", "from 12 to 18", "was 12, now 18" and "to 18 (was 12)". */
export function pairPhrases(tokens: readonly Token[]): Phrase[] {
  const shape = tokens.map(letterOf);
  return pairShapes.flatMap((pattern) => take(shape, pattern, (at) => pairsOf(tokens, at)));
}

/** Finds the figures among tokens that are part of no pair and no name. */
export function otherPhrases(
  tokens: readonly Token[],
  inPair: (index: number) => boolean,
  inName: (index: number) => boolean,
): Phrase[] {
  const shape = tokens.map((token, index) => (inPair(index) ? '_' : inName(index) ? 'x' : letterOf(token)));
  const phrases = [
    ...take(shape, /(?<from>[NS])t(?<to>[NS])/dg, (at) =>
      pairsOf(tokens, at).map((pair) => ({ ...pair, tentative: true })),
    ),
    ...take(shape, /t?(?<to>N)\((?<step>[NS])\)/dg, (at) => resultsOf(tokens, at)),
  ];
  for (const [pattern, figureOf] of looseShapes) {
    const found = take(shape, pattern, (at) => levels((tokens[at('it')]?.amounts ?? []).map(figureOf)));
    for (const phrase of found) phrases.push(phrase);
  }
  tokens.forEach((token, start) => {
    if (!token.cue?.factor || inName(start) || shape[start] === '_') return;
    const by = token.amounts?.[0] ?? { value: token.cue.factor, precision: 0, signed: false, rough: false };
    // "Double" and "half" are adjectives too: "double jump", "half health".
    const tentative = start > 0 && /^(?:double|triple|half|twice)$/.test(token.text);
    phrases.push({ start, end: start + 1, figures: [{ kind: 'factor', by, tentative }] });
  });
  return phrases;
}

type Position = (group: string) => number;

function take(shape: string[], pattern: RegExp, figuresAt: (at: Position) => Figure[]): Phrase[] {
  return [...shape.join('').matchAll(pattern)].map((match) => {
    const [start, end] = [match.index, match.index + match[0].length];
    shape.fill('_', start, end);
    return { start, end, figures: figuresAt((group) => match.indices?.groups?.[group]?.[0] ?? -1) };
  });
}

function pairsOf(tokens: readonly Token[], at: Position): Figure[] {
  const [olds, news] = [tokens[at('from')]?.amounts ?? [], tokens[at('to')]?.amounts ?? []];
  const count = Math.max(olds.length, news.length);
  const step = count === 1 ? tokens[at('step')]?.amounts?.[0] : undefined;
  return levels(
    Array.from({ length: count }).flatMap((_, level): Figure[] => {
      // A single figure stands for every level: "10 → 10/15/20".
      const [from, to] = [olds[level] ?? olds.at(-1), news[level] ?? news.at(-1)];
      return from && to ? [{ kind: 'pair', from: inUnitOf(from, to), to: inUnitOf(to, from), step }] : [];
    }),
  );
}

/** "1400 (-100)" gives the old number too. "1400 (-7%)" gives it only roughly, so the new one stands alone. */
function resultsOf(tokens: readonly Token[], at: Position): Figure[] {
  const [step] = tokens[at('step')]?.amounts ?? [];
  return levels(
    (tokens[at('to')]?.amounts ?? []).map((to): Figure => {
      if (!step?.signed) return { kind: 'value', to, tentative: true };
      if (step.unit === '%' && to.unit !== '%') return { kind: 'value', to };
      return { kind: 'pair', from: { ...to, value: to.value - step.value }, to };
    }),
  );
}

/** In "10 to 15s" the unit serves both. In "500ms → 1s" the two are brought to seconds. */
function inUnitOf(amount: Amount, other: Amount): Amount {
  if (!amount.unit) return { ...amount, unit: other.unit, seconds: other.seconds };
  if (!amount.seconds || !other.seconds || amount.seconds === other.seconds) return amount;
  return { ...amount, value: amount.value * amount.seconds, precision: amount.precision * amount.seconds, seconds: 1 };
}

function levels(figures: Figure[]): Figure[] {
  return figures.length === 1 ? figures : figures.map((figure, level) => ({ ...figure, level }));
}
