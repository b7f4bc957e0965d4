import { expect, test } from '@jest/globals';
import { problemOf } from './tables.ts';

test.each([
  ['a.json', '{\n"hp": 12O\n}', 2, /expected a value, found `12O`/],
  ['a.json', '{\n"hp": 1,200\n}', 2, /colon after `200`/],
  ['a.json', '{"a":\n[1 2]}', 2, /expected a comma/],
  ['a.json', '{"a":\n[1,\n2,', 2, /never closed/],
  ['a.json', '{}\n{}', 2, /end of the file/],
  ['a.json', '{\n“hp”: “x”}', 2, /curly quotes/],
  ['a.toml', 'a = 1\nb\u00a0= 2', 2, /no-break space/],
  ['a.yml', '```yaml\na: 1\n```', 1, /code fence/],
  ['a.json', '', 1, /expected a value/],
  ['a.json5', '{\nhp: ,\n}', 2, /JSON5/],
  ['a.hjson', 'a: 1\nb: {\nc: 2', 2, /never closed/],
  ['a.yml', 'a:\n  b: 1\n  c: 1\n\td: 2', 4, /Tabs/],
  ['a.yml', 'a: 1\nb: *nope', 2, /\*nope/],
  ['a.yml', 'a: &a\n  b: *a', 2, /\*a/],
  ['a.yaml', 'A:\n\tB:\n\t\t\tC: 1', 3, /indented more/],
  ['a.toml', 'a = 1\na = 2', 2, /multiple times/],
  ['a.ini', 'a=1\n[oops', 2, /never closed/],
  ['a.xml', '<a>🐉🐉🐉🐉🐉🐉\n<b>1</c></a>', 2, /end tag/],
  ['a.tres', '[resource]\nhp = \nmp = 1', 2, /expected a value/],
  ['a.tres', '[resource]\nhp = 1,5\nmp = 1', 2, /name = value/],
  ['a.lua', 'return {\na = 1 b = 2 }', 2, /expected/],
  ['a.js', 'const a = {\nb: 1 c: 2 };', 2, /Unexpected token/],
  ['a.ts', 'const a = 1;\nconst a = 2;', 2, /already been declared/],
])('%s holding %j is refused at line %d', async (file, text, line, cause) => {
  expect(await problemOf(file, text)).toMatchObject({
    file,
    line,
    message: expect.stringMatching(cause),
    fix: expect.any(String),
  });
});

const nest =
  (open, close, core = '1') =>
  (depth) =>
    open.repeat(depth) + core + close.repeat(depth);
const brackets = nest('[', ']');

test.each([
  ['a.json', brackets],
  ['a.json5', brackets],
  ['a.hjson', brackets],
  ['a.yml', brackets],
  ['a.xml', nest('<a>', '</a>')],
  ['a.toml', (depth) => `a = ${brackets(depth)}`],
  ['a.tres', (depth) => `[resource]\na = ${brackets(depth)}`],
  ['a.lua', (depth) => `a = ${nest('{', '}')(depth)}`],
  ['a.ts', (depth) => `const a = ${brackets(depth)}`],
])('%s may nest 190 deep, but not past the limit', async (file, write) => {
  expect(await problemOf(file, write(190))).toBeUndefined();
  for (const depth of [210, 20_000])
    expect((await problemOf(file, write(depth))).message).toMatch(/limit of 200 levels/);
});

const levels = (write) => Array.from({ length: 30 }, (_, level) => write(level + 1, level)).join('\n');

test.each([
  ['a.yml', `a0: &a0 [1]\n${levels((n, below) => `a${n}: &a${n} [*a${below}, *a${below}]`)}`],
  ['a.js', `const a0 = [1];\n${levels((n, below) => `const a${n} = [...a${below}, ...a${below}];`)}`],
])('%s cannot expand without end', async (file, text) => {
  expect((await problemOf(file, text)).message).toMatch(/limit of 1,000,000 values/);
});
