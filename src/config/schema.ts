import { type Static, Type } from '@sinclair/typebox';
import { arenaSection } from './sections/arena.ts';
import { samplingSection } from './sections/bands.ts';
import { causesSection } from './sections/causes.ts';
import { named, ruleSettings, section, text } from './sections/common.ts';
import { checksSection, harnessSection } from './sections/harness.ts';
import { notesSection } from './sections/notes.ts';
import { comparisonsSection, playtestsSection } from './sections/playtests.ts';
import { reviewSections } from './sections/review.ts';
import { searchSection } from './sections/search.ts';
import { tablesSection } from './sections/tables.ts';
import { tuneSections } from './sections/tune.ts';

export const configVersion = 1;

export const configSchema = section(
  {
    $schema: Type.Optional(text('For editors: where this schema is.')),
    version: Type.Literal(configVersion, { description: "The config format's version." }),
    tables: Type.Optional(tablesSection),
    harness: Type.Optional(harnessSection),
    playtests: Type.Optional(playtestsSection),
    comparisons: Type.Optional(comparisonsSection),
    arena: Type.Optional(arenaSection),
    checks: Type.Optional(checksSection),
    notes: Type.Optional(notesSection),
    ...reviewSections,
    ...tuneSections,
    search: Type.Optional(searchSection),
    sampling: Type.Optional(samplingSection),
    causes: Type.Optional(causesSection),
    rules: Type.Optional(ruleSettings),
    retired: Type.Optional(named(text(), 'Why a band, scenario, check or table was dropped, by its id.')),
    unjudged: Type.Optional(
      named(text(), 'Why a band or check may pass although it cannot be compared with the base, by its id.'),
    ),
  },
  "balance-gate's config. Paths are relative to the repository root.",
);

export type Config = Static<typeof configSchema>;
