import { type Static, type TUnsafe, Type } from '@sinclair/typebox';
import { amount, choice, section, text, texts, why } from './common.ts';
import { formats } from './tables.ts';

/** A formula, a column's name or a plain number. */
export function formula(description: string): TUnsafe<string | number> {
  return Type.Unsafe({ type: ['string', 'number'], minLength: 1, description });
}

/** Names of rows, which may be numeric ids. */
export function names(description: string): TUnsafe<(string | number)[]> {
  return Type.Unsafe({ type: 'array', items: { type: ['string', 'number'] }, description });
}

/** Some of a table's rows: their names, or a formula that is true for them. */
export function selection(description: string): TUnsafe<string | (string | number)[]> {
  return Type.Unsafe({ type: ['string', 'array'], minLength: 1, items: { type: ['string', 'number'] }, description });
}

export const rowSource = {
  table: text('A table, or the address of a list or mapping in one.'),
  where: Type.Optional(text('A formula that is true for the rows to include.')),
};

/** A file that the review reads although it is not a balance table. */
export const exportSource = {
  table: text('The exported file, or the address of a list or mapping in it. It need not be listed under tables.'),
  where: rowSource.where,
  format: Type.Optional(choice(formats, 'Overrides the format that the extension and content suggest.')),
  encoding: Type.Optional(text('A legacy encoding, such as windows-1252.')),
};

export const limitDefaults = {
  watch: 0.1,
  candidate: 0.25,
  deliberate: 0.25,
  madMultiple: 2,
  minOptions: 4,
  maxRows: 60,
  shownShare: 0.1,
  overPicked: 2.5,
  underPicked: 0.33,
  minPicksPerOption: 100,
  winRateBand: 0.05,
  z: 1.96,
  minDays: 7,
};
export type Limits = typeof limitDefaults;

const positive = (description: string): TUnsafe<number> =>
  Type.Unsafe({ type: 'number', exclusiveMinimum: 0, description });
const whole = (minimum: number, description: string): TUnsafe<number> =>
  Type.Unsafe({ type: 'integer', minimum, description });

export const limitSettings = {
  watch: Type.Optional(amount('An option further than this from the median is watched. Default 10%.')),
  candidate: Type.Optional(amount('An option this far from the median is a candidate dominant or dead. Default 25%.')),
  deliberate: Type.Optional(amount('Above this MAD/M the spread counts as deliberate. Default 0.25.')),
  madMultiple: Type.Optional(positive('A deliberate spread is flagged at this many MADs from the median. Default 2.')),
  minOptions: Type.Optional(whole(2, 'With fewer options there are pairwise ratios only. Default 4.')),
  maxRows: Type.Optional(whole(1, 'With more options, only the flagged ones and both ends are printed. Default 60.')),
  shownShare: Type.Optional(amount('How much of each end of a long group is printed. Default 10%.')),
  overPicked: Type.Optional(positive('The pick multiple from which an option is over-picked. Default 2.5.')),
  underPicked: Type.Optional(positive('The pick multiple up to which an option is under-picked. Default 0.33.')),
  minPicksPerOption: Type.Optional(whole(0, 'The least total / N for a dead call. Default 100.')),
  winRateBand: Type.Optional(amount('A win rate this far from the baseline is flagged. Default 5%.')),
  z: Type.Optional(positive('The standard errors in a margin. Default 1.96, which is 95% confidence.')),
  minDays: Type.Optional(whole(0, 'Telemetry from a shorter window is provisional. Default 7.')),
};

const date = (description: string): TUnsafe<string> =>
  Type.Unsafe({ type: 'string', pattern: '^\\d{4}-\\d{2}-\\d{2}$', description });

const telemetry = section({
  ...exportSource,
  columns: Type.Optional(
    section(
      {
        option: Type.Optional(text("The option's name or id.")),
        picks: Type.Optional(text('How often it was picked.')),
        matches: Type.Optional(text('The matches behind its win rate.')),
        wins: Type.Optional(text('How many of those it won.')),
        pickShare: Type.Optional(text('Its share of picks, when there is no count.')),
        winRate: Type.Optional(text('Its win rate, when there is no count of wins.')),
        eligible: Type.Optional(text('For a locked option: the matches in which it could have been picked.')),
        patch: Type.Optional(text('The patch that the row was recorded on.')),
      },
      'Where each figure is in the export: a column or a formula. By default, the column of the same name.',
    ),
  ),
  total: Type.Optional(whole(1, 'The total of matches. Default: the sum of picks.')),
  picksPerMatch: Type.Optional(whole(1, 'How many options are picked in one match. Default 1.')),
  baseline: Type.Optional(amount("The win rate to compare with: an asymmetric mode's own. Default 50%.")),
  from: Type.Optional(date("The window's first day, as 2026-03-01.")),
  to: Type.Optional(date("The window's last day.")),
  patch: Type.Optional(
    Type.Union([text(), texts()], { description: 'The patch or patches in the window, in quotes.' }),
  ),
  optional: Type.Optional(
    Type.Boolean({ description: 'An absent file is reported as not supplied, and is no error.' }),
  ),
});
export type TelemetryConfig = Static<typeof telemetry>;

export const group = section({
  ...rowSource,
  stat: text('The comparison stat: a column, or a formula such as damage / cooldown.'),
  better: Type.Optional(choice(['higher', 'lower'], 'Which way the stat is stronger. Default higher.')),
  name: Type.Optional(text('The column that names an option, if not the usual one.')),
  role: Type.Optional(
    Type.Union([text(), Type.Literal(false)], {
      description: 'A column or formula that splits the group. false compares all rows although they have roles.',
    }),
  ),
  mixedRoles: Type.Optional(Type.Boolean({ description: 'The options have different roles: refuse to compare them.' })),
  telemetry: Type.Optional(Type.Union([text(), telemetry], { description: 'An export of picks and wins per option.' })),
  locked: Type.Optional(selection('The options that not every player has.')),
  paid: Type.Optional(selection('The options that are sold for money. They get numbers and no verdict.')),
  rankedSeason: Type.Optional(
    section(
      { owner: Type.Optional(text('Who decides on changes during the season.')) },
      'Present while a ranked season runs: dominant and dead calls go to its owner with no verdict.',
    ),
  ),
  ...limitSettings,
  why,
});
export type GroupConfig = Static<typeof group>;
