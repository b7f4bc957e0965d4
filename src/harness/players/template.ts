import { parse } from 'shell-quote';
import { Fault } from '../../shared/fault.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { stringifyForGame } from '../../shared/exact-json.ts';
import type { Fixture } from '../game.ts';

const placeholder = /\{(scenario|seeds?|runs|a|b|params(?:\.[^{}]+)?)\}/g;

/** Splits a command as a shell would, before any placeholder is filled, so that no value can become syntax. */
export function wordsOf(command: string, env: NodeJS.ProcessEnv): string[] {
  return parse(command, (name) => env[name] ?? '').flatMap((word) => {
    if (typeof word === 'string') return word;
    if ('comment' in word) return [];
    if (word.op === 'glob') return word.pattern;
    throw new Fault({
      message: `harness.command uses "${word.op}", but it runs without a shell.`,
      fix: 'Move those steps into a script, or use harness.build, harness.cwd and harness.output.',
    });
  });
}

function paramOf({ params, label }: Fixture, path: string): unknown {
  if (Object.hasOwn(params, path)) return params[path];
  return path.split('.').reduce<unknown>((from, key) => {
    const fields = (typeof from === 'object' && from !== null ? from : {}) as Record<string, unknown>;
    if (Object.hasOwn(fields, key)) return fields[key];
    throw new Fault({
      message: `harness.command uses {params.${path}}, which "${label}" does not set.`,
      fix: `Add it to that scenario's params. ${didYouMean(key, Object.keys(fields))}`,
    });
  }, params);
}

/** Fills one word's placeholders. Lists and mappings become JSON, and {a} and {b} are empty outside a duel. */
export function fill(word: string, fixture: Fixture, seeds: readonly number[], runs: number): string {
  const { scenario, params, duel } = fixture;
  const values: Record<string, unknown> = { scenario, params, a: '', b: '', ...duel, seed: seeds[0], runs };
  return word.replace(placeholder, (_, name: string) => {
    if (name === 'seeds') return seeds.join(',');
    const value = name.startsWith('params.') ? paramOf(fixture, name.slice('params.'.length)) : values[name];
    return typeof value === 'string' ? value : typeof value === 'number' ? String(value) : stringifyForGame(value);
  });
}
