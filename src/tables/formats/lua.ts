import luaparse from 'luaparse';
import type { TextFormat, Value } from '../tree.ts';
import { spellLiteral } from './literals.ts';
import { Locator } from './locator.ts';
import { statementsOf } from './scripts/lua-syntax.ts';
import { scriptSpelling } from './scripts/spell.ts';
import { readScript } from './scripts/statements.ts';
import { arithmetic, type Language } from './scripts/syntax.ts';

const language: Language = {
  resultKey: 'return',
  firstIndex: 1,
  concatenation: '..',
  operators: new Map([
    ...arithmetic,
    ['^', (left, right) => left ** right],
    ['//', (left, right) => Math.floor(left / right)],
    ['%', (left, right) => left - Math.floor(left / right) * right],
  ]),
};

export const lua: TextFormat = {
  parse(source) {
    const at = new Locator(source, 'Lua');
    return readScript(statementsOf(chunkOf(at).body), language, at);
  },
  spell: scriptSpelling({ literal, parses }),
};

function parse(text: string, luaVersion: '5.1' | '5.3'): luaparse.Chunk {
  // The published types allow only `false` for the option that admits non-ASCII names.
  const options: object = { luaVersion, ranges: true, comments: false, extendedIdentifiers: true };
  return luaparse.parse(text, options);
}

function chunkOf(at: Locator): luaparse.Chunk {
  // The parser predates Lua 5.4's `local x <const>`.
  const text = at.text.replace(/(?<=\blocal [\w, <>]{1,200})<(const|close)>/g, (mark) => ' '.repeat(mark.length));
  try {
    return parse(text, '5.3');
  } catch (error) {
    if (!(error instanceof Error && 'index' in error)) throw error;
    try {
      // Lua 5.1, which many games embed, allows `goto` as a name and any letter after a backslash.
      return parse(text, '5.1');
    } catch {
      throw at.invalid(Number(error.index), error.message.replace(/^\[\d+:\d+\] /, ''));
    }
  }
}

function literal(value: Value, old: string): string {
  if (typeof value !== 'string') return value === null ? 'nil' : spellLiteral(value, old);
  const mark = old.startsWith("'") ? "'" : '"';
  const escaped = value.replace(/["'\\]|[^ -~\x80-\uffff]/g, (character) => {
    if (/["']/.test(character)) return character === mark ? `\\${mark}` : character;
    if (/[\\\n\r\t]/.test(character)) return JSON.stringify(character).slice(1, -1);
    return `\\${String(character.charCodeAt(0)).padStart(3, '0')}`;
  });
  return mark + escaped + mark;
}

function parses(code: string): boolean {
  try {
    return Boolean(parse(`return (${code})`, '5.3'));
  } catch {
    return false;
  }
}
