import { type Static, Type } from '@sinclair/typebox';
import { amount, named, section, text, texts, why } from './common.ts';
import { exportSource, formula, names, rowSource, selection } from './review-groups.ts';

export const curvePoint = section({
  minute: Type.Number({ minimum: 0, description: 'Minutes into the run.' }),
  encounter: Type.Optional(text('What the player meets then.')),
  demand: formula('Hits × damage in the worst burst.'),
  available: formula('Base + the best perk in reach + expected level-ups.'),
  player: Type.Optional(text('A hero or build. Points with the same player form one curve.')),
  why,
});
export type CurvePointConfig = Static<typeof curvePoint>;

export const rowRule = section({
  table: Type.Optional(rowSource.table),
  where: rowSource.where,
  per: Type.Optional(text('A column or formula: the rule holds within each of its values.')),
  orderBy: Type.Optional(text("A column or formula that orders the ladder. Default: the file's order.")),
  require: Type.Optional(text('A formula that must be true of every row. With no table, it is judged once.')),
  rises: Type.Optional(text('A column or formula that must rise from each row to the next.')),
  falls: Type.Optional(text('A column or formula that must fall from each row to the next.')),
  allowTies: Type.Optional(Type.Boolean({ description: 'Lets a ladder stay level. Default false.' })),
  ratio: Type.Optional(
    section(
      {
        of: text('A column or formula.'),
        max: Type.Number({ minimum: 1, description: 'The most that the highest may be, as a multiple of the lowest.' }),
      },
      'Keeps the highest value within a multiple of the lowest.',
    ),
  ),
  why,
});
export type RowRuleConfig = Static<typeof rowRule>;

const absoluteTolerance = Type.Optional(
  Type.Number({ minimum: 0, description: "The miss allowed, in the value's units." }),
);

export const derivedLadder = section({
  ...rowSource,
  value: text('The derived value: a formula or a column.'),
  target: Type.Union([formula('A formula.'), Type.Array(Type.Number()), named(Type.Number())], {
    description: 'A formula, a list of numbers in row order, or a mapping from row name to number.',
  }),
  by: Type.Optional(text("A column or formula that picks each row's entry from a target mapping, such as tier.")),
  tolerance: Type.Optional(amount('The miss allowed, as a share of the target. Default 5%.')),
  absoluteTolerance,
  why,
});
export type DerivedConfig = Static<typeof derivedLadder>;

const calculatorExport = section({
  ...exportSource,
  value: text("The column or formula with the calculator's value."),
  key: Type.Optional(text("The column that names the game's row, if not the export's own key.")),
});

export const parityCheck = section({
  ...rowSource,
  game: text("The column or formula with the game's value."),
  calculator: Type.Union([text(), calculatorExport], {
    description: "The design calculator: a formula over the game's row, or a table that it exported.",
  }),
  tolerance: Type.Optional(amount("The miss allowed, as a share of the calculator's value. Default 0.")),
  absoluteTolerance,
  why,
});
export type ParityConfig = Static<typeof parityCheck>;

const naming = {
  key: Type.Optional(text("The column that the names refer to. Default: each row's key.")),
  separator: Type.Optional(text('Splits a cell that holds several names, such as "|".')),
  allow: Type.Optional(names('Names that need no row, such as none.')),
};

export const reference = section({
  ...rowSource,
  field: text('The column or formula that holds a name, a list of names or a mapping keyed by names.'),
  to: Type.Union([text(), texts()], { description: 'The table or tables in which the names must exist.' }),
  ...naming,
  unused: Type.Optional(Type.Boolean({ description: 'Lists the entries that nothing refers to. Default true.' })),
  usedElsewhere: Type.Optional(selection("Entries that the game's code uses directly.")),
  why,
});
export type ReferenceConfig = Static<typeof reference>;

export const unlockLadder = section({
  ...rowSource,
  requires: Type.Optional(text('The column or formula with the prerequisites, all of which are needed.')),
  requiresAny: Type.Optional(text('The column or formula with prerequisites of which one is enough.')),
  start: Type.Optional(selection('The entries that are open from the start. Default: those with no prerequisites.')),
  ...naming,
  why,
});
export type UnlockConfig = Static<typeof unlockLadder>;
