import { Type } from '@sinclair/typebox';
import { amount, named, section } from './common.ts';

/** The top-level keys that `tune` and `search` read. */
export const tuneSections = {
  knobs: Type.Optional(
    named(
      section({ min: Type.Optional(amount()), max: Type.Optional(amount()), step: Type.Optional(amount()) }),
      'The values that tune may move, by address or pattern.',
    ),
  ),
};
