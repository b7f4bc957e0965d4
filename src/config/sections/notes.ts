import { type Static, Type } from '@sinclair/typebox';
import { section, texts, why } from './common.ts';

export const notesSection = section(
  {
    files: Type.Optional(texts('Changelog files or globs. Only the lines that a change adds are claims.')),
    pullRequest: Type.Optional(Type.Boolean({ description: 'Read the pull request description. Default: true.' })),
    commits: Type.Optional(Type.Boolean({ description: 'Read commit messages. Default: false.' })),
    ignore: Type.Optional(texts('Fields or addresses that need no note.')),
    why,
  },
  'Where the patch notes are, and how to read them.',
);
export type NotesConfig = Static<typeof notesSection>;

export const noteRules = {
  'notes/silent': 'warn',
  'notes/wrong-number': 'warn',
  'notes/wrong-direction': 'warn',
  'notes/understated': 'warn',
  'notes/phantom': 'warn',
  'notes/contradicted': 'warn',
} as const;
