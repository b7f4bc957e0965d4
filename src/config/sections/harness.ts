import { type Static, Type } from '@sinclair/typebox';
import { named, section, text, texts } from './common.ts';

export const harnessSection = section(
  {
    module: Type.Optional(text('A JavaScript or TypeScript file that exports play, duel or both.')),
    process: Type.Optional(text('A long-lived program that answers one JSON request a line.')),
    command: Type.Optional(text('A script that takes {seed}, {seeds} or {runs}.')),
    output: Type.Optional(text("A file to read instead of the command's output, relative to cwd.")),
    setup: Type.Optional(text("Installs a tree's dependencies.")),
    build: Type.Optional(text('Runs again after every edit to a table.')),
    cwd: Type.Optional(text('The folder that the game runs in. Default: the repository root.')),
    timeout: Type.Optional(
      Type.Number({ exclusiveMinimum: 0, description: 'Seconds that one run may take. Default: 60.' }),
    ),
    scriptTimeout: Type.Optional(
      Type.Number({ exclusiveMinimum: 0, description: 'Seconds that setup, build or a check may take. Default: 900.' }),
    ),
    seeded: Type.Optional(Type.Boolean({ description: 'False admits a game with no seed, without pairing or reuse.' })),
    ignore: Type.Optional(texts('Files and tables that no run depends on.')),
    env: Type.Optional(
      section({
        pass: Type.Optional(texts('Variables of the CI job or terminal that the game needs, such as GITHUB_SHA.')),
        withhold: Type.Optional(texts('Variables to keep from the game, so that they leave its stored runs valid.')),
      }),
    ),
  },
  "How to drive the game's own code.",
);
export type HarnessConfig = Static<typeof harnessSection>;

/** How many runs one start of a command plays. Beside {seeds}, {runs} is only their count. */
export function modeOf(command = ''): 'seed' | 'seeds' | 'runs' {
  if (command.includes('{seeds}')) return 'seeds';
  return command.includes('{runs}') ? 'runs' : 'seed';
}

/** A script that is given no seed may well answer differently next time. */
export function isSeeded({ seeded, command = '{seed}' }: HarnessConfig = {}): boolean {
  return seeded !== false && /\{seeds?\}/.test(command);
}

export const checksSection = named(text(), 'Existing scripts, judged by their exit code on head and base.');

export const harnessRules = {
  'harness/false-reuse': 'warn',
} as const;
