import { type Static, Type } from '@sinclair/typebox';
import { amount, section, text } from './common.ts';

export const diagnosisSection = section(
  {
    abilities: Type.Optional(text("The roster table's field that lists an entry's abilities.")),
    metrics: Type.Optional(
      section(
        {
          turns: Type.Optional(text("The duel's length. Default: turns.")),
          abilities: Type.Optional(text('The abilities that each side used, under a and b. Default: abilities.')),
          finisher: Type.Optional(text('The move that ended the duel. Default: finisher.')),
        },
        "The harness's own names for the metrics that the diagnosis reads.",
      ),
    ),
    hardCounter: Type.Optional(amount('A pairing is a hard counter when one side wins less than this. Default: 15%.')),
    firstSeat: Type.Optional(amount("How far from 50% the first seat's win rate may be. Default: 2%.")),
    oneTrick: Type.Optional(amount("The share of an entry's wins that one move may finish. Default: 70%.")),
    diversity: Type.Optional(amount('The least choice diversity, from 0 to 1. Default: 0.5.')),
    minDuels: Type.Optional(
      Type.Integer({ minimum: 1, description: "The duels needed to judge an entry's ability use. Default: 100." }),
    ),
  },
  'What the duels show beyond the bands: hard counters, seat advantage and ability use.',
);
export type DiagnosisConfig = Static<typeof diagnosisSection>;

export const diagnosisRules = {
  'arena/hard-counter': 'info',
  'arena/first-seat': 'info',
  'arena/first-turn-kill': 'info',
  'arena/one-trick': 'info',
  'arena/low-diversity': 'info',
  'arena/dead-ability': 'info',
} as const;
