import { type Static, Type } from '@sinclair/typebox';
import { amount, choice, named, section, text } from './common.ts';

export const defaultBudget = 500_000;

const knob = section({
  min: Type.Optional(amount('The lowest value to try. Default: half the present one.')),
  max: Type.Optional(amount('The highest value to try. Default: twice the present one.')),
  step: Type.Optional(amount('Values are whole steps from min. Default: a round 1–2% of the value.')),
});

const candidate = section({
  entry: text('The arena entry that it is for.'),
  kind: Type.Optional(
    choice(['swap-ability', 'add-effect', 'remove-effect', 'change-trigger'], 'What sort of edit it is.'),
  ),
  quote: text("The words of the entry's lore that justify it, exactly as they stand there."),
  set: named(Type.Union([Type.String(), Type.Number(), Type.Boolean()]), 'The new values, by address.'),
});

const redesign = section(
  {
    lore: Type.Optional(
      text('The roster\'s field that holds an entry\'s lore, or an address with {entry} in it. Default: "lore".'),
    ),
    candidates: named(candidate, 'The structural edits to try, by name.'),
  },
  'The catalogue that tune tries on entries that resist every knob.',
);

/** The top-level keys that `tune` reads. */
export const tuneSections = {
  knobs: Type.Optional(named(knob, 'The values that tune may move, by address or pattern.')),
  redesign: Type.Optional(redesign),
  tune: Type.Optional(
    section(
      {
        budget: Type.Optional(Type.Integer({ minimum: 1, description: 'The most runs to play. Default: 500,000.' })),
        maxMinutes: Type.Optional(
          Type.Number({ exclusiveMinimum: 0, description: 'The most time to take. Default: sampling.maxMinutes.' }),
        ),
      },
      'The budget of one tune command.',
    ),
  ),
};

export type KnobConfig = Static<typeof knob>;
export type CandidateConfig = Static<typeof candidate>;
