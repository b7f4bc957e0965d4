import type { HarnessConfig } from '../../config/sections/harness.ts';
import type { Found } from './result.ts';
import { yamlLines } from './yaml-lines.ts';

const schemaUrl = 'https://raw.githubusercontent.com/balance-gate/balance-gate/v1/schema/config.schema.json';

const off = (lines: string[]): string[] => lines.map((line) => `# ${line}`);

function tablesPart({ tables, maybeTables }: Found): string[] {
  const maybes = maybeTables.length > 0 ? ['  # These may be tables too:', ...yamlLines(maybeTables, '  # ')] : [];
  const patterns = tables.map(({ pattern }) => pattern);
  return [
    '# The files that hold the balance: data files, or constants in JavaScript, TypeScript or Lua.',
    '# To leave part of one out: - { files: src/config.ts, ignore: [ui.*] }',
    ...(patterns.length > 0 ? yamlLines({ tables: patterns }) : off(['tables:', '  - data/*.csv'])),
    ...maybes,
  ];
}

function notesPart({ changelogs }: Found): string[] {
  return [
    '# The lines that a change adds to the notes are held against what it does to the tables.',
    'notes:',
    ...(changelogs.length > 0 ? yamlLines({ files: changelogs }, '  ') : ['  # files: [CHANGELOG.md]']),
    '  pullRequest: true',
  ];
}

function harnessPart(harness: HarnessConfig | undefined): string[] {
  if (harness) {
    return ['# How to play the game. It is not started until there is a band or a check.', ...yamlLines({ harness })];
  }
  return off([
    'How to play the game: any program that prints one JSON object of metrics for each seed.',
    'harness:',
    '  build: make sim',
    '  command: ./sim --scenario {scenario} --seeds {seeds}',
  ]);
}

function checksPart({ scripts }: Found): string[] {
  const checks = Object.fromEntries(scripts.map(({ name, command }) => [name, command]));
  const about = 'Scripts that this project has. Enable those that exit non-zero when the balance is off.';
  return scripts.length > 0 ? off([about, ...yamlLines({ checks })]) : [];
}

/** A config that passes as it stands: whatever needs the game to be played is left as a comment. */
export function configText(found: Found, harness: HarnessConfig | undefined): string {
  const parts = [
    [`# yaml-language-server: $schema=${schemaUrl}`, '# Paths are relative to the repository root.', 'version: 1'],
    tablesPart(found),
    notesPart(found),
    harnessPart(harness),
    off([
      'The scenarios, whose names and params go to the harness. `balance-gate calibrate` proposes their bands.',
      'playtests:',
      '  tutorial: {}',
      '  casual:',
      '    params: { mistakes: 0.3 }',
      '    bands:',
      '      won: { min: 45%, max: 65% }',
      'arena:',
      '  roster: [knight, mage, rogue]',
    ]),
    checksPart(found),
    off(['A change with no patch note only warns. To make it fail:', 'rules: { notes/silent: error }']),
  ];
  return parts.flatMap((lines) => (lines.length > 0 ? `${lines.join('\n')}\n` : [])).join('\n');
}
