import { type Static, Type } from '@sinclair/typebox';
import { named } from './common.ts';

/** The top-level keys of the design review. */
export const reviewSections = {
  groups: Type.Optional(named(Type.Unknown())),
};
const review = Type.Object(reviewSections);
export type ReviewConfig = Static<typeof review>;

export const reviewRules = {
  'review/dominant': 'warn',
} as const;
