import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// What each folder of src/ may import. Every list names only folders above it, so dependencies run one way.
const passInputs = ['shared', 'config', 'stats', 'git', 'tables', 'formulas', 'harness', 'bands'];
const passes = ['notes', 'playtests', 'arena', 'review', 'causes'];
const layers = {
  shared: [],
  stats: ['shared'],
  config: ['shared'],
  git: ['shared'],
  tables: ['shared', 'config'],
  formulas: ['shared', 'config', 'tables'],
  harness: ['shared', 'config', 'git', 'tables'],
  bands: ['shared', 'config', 'stats', 'tables', 'harness'],
  ...Object.fromEntries(passes.map((pass) => [pass, passInputs])),
  tune: passInputs,
  adopt: passInputs,
  report: ['shared'],
  gate: [...passInputs, ...passes, 'tune', 'adopt', 'report'],
  cli: ['shared', 'report', 'gate'],
  action: ['shared', 'git', 'report', 'gate'],
};

const oneDirection = Object.entries(layers).map(([folder, allowed]) => {
  const others = Object.keys(layers).filter((other) => other !== folder && !allowed.includes(other));
  const from = (folders) => `^(\\.\\./)+(${folders.join('|')})/`;
  const patterns = [
    {
      regex: from(others),
      // The Report is made of the passes' result types, and the shells pass those on.
      allowTypeImports: ['report', 'cli', 'action'].includes(folder),
      message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
    },
    ...(folder === 'action' ? [] : [{ group: ['@actions/*'], message: 'Only src/action imports the toolkit.' }]),
  ];
  return {
    files: [`src/${folder}/**/*.ts`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
});

export default defineConfig(
  { ignores: ['dist', 'build', 'coverage', 'test/fixtures'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['src/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  oneDirection,
);
