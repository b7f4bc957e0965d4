import { type Static, Type } from '@sinclair/typebox';
import { amount, named, section, why } from './common.ts';
import { group, limitSettings } from './review-groups.ts';
import { curvePoint, derivedLadder, parityCheck, reference, rowRule, unlockLadder } from './review-ladders.ts';

export { type ReviewLoosening, reviewLoosenings } from './review-loosenings.ts';

/** The top-level keys of the design review. */
export const reviewSections = {
  groups: Type.Optional(named(group, 'Sets of comparable options, reviewed for dominant and dead ones.')),
  curve: Type.Optional(Type.Array(curvePoint, { description: 'Demand against what is available, at fixed minutes.' })),
  rowRules: Type.Optional(named(rowRule, 'Rules over rows: a condition, a ladder that rises or falls, a ratio.')),
  derived: Type.Optional(named(derivedLadder, 'Derived values that must match a target ladder.')),
  parity: Type.Optional(named(parityCheck, 'Design calculators that must agree with the game.')),
  references: Type.Optional(named(reference, 'Names in one table that must exist in another.')),
  unlocks: Type.Optional(named(unlockLadder, 'Unlock ladders: prerequisites exist, form no cycle and can be reached.')),
  review: Type.Optional(
    section(
      {
        ...limitSettings,
        minMargin: Type.Optional(amount('A curve margin below this share of demand is a wall. Default 0%.')),
        runMinutes: Type.Optional(
          Type.Number({ minimum: 0, description: 'How long a run lasts. Lines that would cross later are no wall.' }),
        ),
        why,
      },
      "The design review's thresholds. A group can set its own.",
    ),
  ),
};
// eslint-disable-next-line @typescript-eslint/no-unused-vars -- only its type is needed
const review = Type.Object(reviewSections);
export type ReviewConfig = Static<typeof review>;

export const reviewRules = {
  'review/dominant': 'warn',
  'review/dead': 'warn',
  'review/watch': 'warn',
  'review/popular': 'info',
  'review/unpicked': 'warn',
  'review/hand-back': 'warn',
  'review/missing-telemetry': 'info',
  'review/no-value': 'warn',
  'review/refused': 'warn',
  'curve/wall': 'warn',
  'rows/require': 'warn',
  'rows/ladder': 'warn',
  'rows/ratio': 'warn',
  'derived/off-target': 'warn',
  'derived/no-target': 'warn',
  'parity/mismatch': 'warn',
  'parity/missing': 'warn',
  'references/dangling': 'error',
  'references/unused': 'warn',
  'unlocks/missing': 'error',
  'unlocks/cycle': 'error',
  'unlocks/unreachable': 'warn',
} as const;
export type ReviewRule = keyof typeof reviewRules;
