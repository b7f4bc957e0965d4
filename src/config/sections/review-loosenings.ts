import { isDeepStrictEqual } from 'node:util';
import type { KeyPath } from '../loaded.ts';
import { type Amount, amountOf } from './common.ts';
import { limitDefaults } from './review-groups.ts';
import type { ReviewConfig } from './review.ts';

export interface ReviewLoosening {
  /** The item, such as ['groups', 'weapons']. The curve and the `review` thresholds are one item each. */
  path: KeyPath;
  what: string;
  dropped: boolean;
}

type Item = Record<string, unknown>;

const sections = ['groups', 'rowRules', 'derived', 'parity', 'references', 'unlocks'] as const;

// 1 where a higher number lets more through, -1 where a lower one does.
const looserWay = new Map<string, number>([
  ...['watch', 'candidate', 'madMultiple', 'minOptions', 'overPicked', 'minPicksPerOption', 'winRateBand', 'z']
    .concat('tolerance', 'absoluteTolerance', 'ratio.max')
    .map((key) => [key, 1] as const),
  ...['deliberate', 'underPicked', 'minMargin', 'runMinutes'].map((key) => [key, -1] as const),
]);
const tighterWhenAdded = new Set(['require', 'rises', 'falls', 'ratio.of', 'ratio.max', 'requires', 'start']);
const exemptions = new Set(['where', 'allow', 'usedElsewhere', 'paid', 'locked', 'allowTies', 'mixedRoles']);
// These change how results are named or printed, or describe a fresh export.
const harmless = new Set(['why', 'name', 'maxRows', 'shownShare', 'minDays']);

/** An item's settings by dotted key, with the defaults that apply to it. */
function settingsOf(item: Item, defaults: Item): Map<string, unknown> {
  const { ratio, telemetry, rankedSeason, ...rest } = { ...defaults, ...item };
  const { of, max } = (ratio ?? {}) as Item;
  const { baseline = 0.5 } = (typeof telemetry === 'object' ? telemetry : {}) as Item;
  return new Map(
    Object.entries({
      ...rest,
      'ratio.of': of,
      'ratio.max': max,
      telemetry: telemetry !== undefined,
      'telemetry.baseline': telemetry === undefined ? undefined : amountOf(baseline as Amount),
      rankedSeason: rankedSeason !== undefined,
    }),
  );
}

function loosening(key: string, before: unknown, after: unknown): string | undefined {
  if (harmless.has(key) || isDeepStrictEqual(before, after)) return undefined;
  if (before === undefined && tighterWhenAdded.has(key)) return undefined;
  if (key === 'telemetry' || key === 'unused') return after ? undefined : `${key} is no longer reviewed`;
  if (key === 'telemetry.baseline' && (before === undefined || after === undefined)) return undefined;
  if (exemptions.has(key) || key === 'rankedSeason') {
    const fewer = Array.isArray(before) && Array.isArray(after) && after.every((name) => before.includes(name));
    if (!after || fewer || (Array.isArray(after) && after.length === 0)) return undefined;
    return `${key} was ${before ? 'changed' : 'added'}, which may exempt more`;
  }
  if (after === undefined) return `${key} was removed`;
  const way = looserWay.get(key);
  if (way === undefined) return `${key} was ${before === undefined ? 'added' : 'changed'}, so it checks something else`;
  const [from, to] = [before as Amount, after as Amount];
  if ((amountOf(to) - amountOf(from)) * way > 0) return `${key} went from ${from} to ${to}`;
  return undefined;
}

function compare(path: KeyPath, before: Map<string, unknown>, after: Map<string, unknown>): ReviewLoosening[] {
  const keys = new Set([...before.keys(), ...after.keys()]);
  const found = [...keys].flatMap((key) => loosening(key, before.get(key), after.get(key)) ?? []);
  return found.length === 0 ? [] : [{ path, what: found.join('; '), dropped: false }];
}

function defaultsFor(section: (typeof sections)[number], item: Item, config: ReviewConfig): Item {
  if (section === 'groups') return { ...limitDefaults, ...config.review, better: 'higher' };
  if (section === 'references') return { unused: true };
  const tolerance = section === 'derived' && item.absoluteTolerance === undefined ? 0.05 : 0;
  return { tolerance, absoluteTolerance: 0 };
}

/** The review items that the head drops or makes looser. A changed formula counts, since nothing can tell which it is. */
export function reviewLoosenings(base: ReviewConfig, head: ReviewConfig): ReviewLoosening[] {
  const items = sections.flatMap((section) =>
    Object.entries<Item>(base[section] ?? {}).flatMap(([name, before]): ReviewLoosening[] => {
      const path = [section, name];
      const after = new Map(Object.entries<Item>(head[section] ?? {})).get(name);
      if (!after) return [{ path, what: 'it was dropped', dropped: true }];
      // Both sides take the base's shared thresholds, whose own change is reported once, below.
      const [old, now] = [before, after].map((item) => settingsOf(item, defaultsFor(section, item, base)));
      return compare(path, old!, now!);
    }),
  );

  // A point's formulas are design data: the review compares their results with the base's.
  const lost = (base.curve ?? []).filter(
    ({ minute, encounter, player }) =>
      !head.curve?.some(
        (kept) => kept.player === player && (kept.minute === minute || (encounter && kept.encounter === encounter)),
      ),
  );
  const minutes = lost.map((point) => point.minute).join(', ');
  const curve =
    lost.length > 0 ? [{ path: ['curve'], what: `minute ${minutes} was dropped`, dropped: !head.curve?.length }] : [];

  const shared = { ...limitDefaults, minMargin: 0, runMinutes: Infinity };
  const thresholds =
    base.groups || base.curve
      ? compare(['review'], settingsOf(base.review ?? {}, shared), settingsOf(head.review ?? {}, shared))
      : [];
  return [...items, ...curve, ...thresholds];
}
