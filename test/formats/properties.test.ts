import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { changesOf, plain, set } from './tables.ts';
import { pathIn, writers } from './writers.ts';

const ids = ['ghoul', 'rat', 'lich', 'imp', 'troll'];
const figures = ['hp', 'speed', 'cost'];
const figure = fc.oneof(
  fc.integer({ min: -500, max: 100_000 }),
  fc.integer({ min: -9999, max: 9999 }).map((n) => n / 1000),
);
const unit = fc.record({ hp: figure, speed: figure, cost: figure, lore: fc.constantFrom('old', 'very old') });
const roster = fc.record(Object.fromEntries(ids.map((id) => [id, unit])));
const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });
const awkward = [
  '"',
  "'",
  '`',
  '\\',
  '#',
  ' #',
  ';',
  ' ; ',
  ':',
  ': ',
  ',',
  '{',
  '}',
  '[',
  ']',
  ']]>',
  '&',
  '<',
  '${',
  '//',
  '--',
  '*',
  '!',
  '%',
  '=',
  ' ',
  'é',
  '初',
  '🐉',
  'a',
  'null',
  'no',
  '1',
];
const check = (property) => fc.assert(property, { seed: 4, numRuns: 40 });

describe.each(Object.entries(writers))('%s', (file, write) => {
  const valueIn = async (text, id, field) => {
    const data = await plain(file, text);
    return (file.endsWith('.xml') ? data.unit.find((row) => row.id === id) : data[id])[field];
  };

  test('shuffling and reformatting are no change', () =>
    check(
      fc.asyncProperty(roster, shuffled(ids), shuffled([...figures, 'lore']), async (units, order, fields) => {
        const moved = order.map((id) => [id, Object.fromEntries(fields.map((key) => [key, units[id][key]]))]);
        const saved = write(Object.fromEntries(moved), true).replaceAll('\n', '\r\n');
        expect(await changesOf(file, write(units, false), saved)).toEqual([]);
      }),
    ));

  test('k edits give exactly those k, each on its line', () =>
    check(
      fc.asyncProperty(
        roster,
        fc.subarray(ids.flatMap((id) => figures.map((key) => [id, key]))),
        async (units, cells) => {
          const edited = JSON.parse(JSON.stringify(units));
          cells.forEach(([id, key], index) => (edited[id][key] = 200_000 + index));
          const text = write(edited, true);
          const expected = cells.map(([id, key]) => [
            `${file}:${pathIn(file, id, key)}`,
            units[id][key],
            edited[id][key],
            text.split('\n').findIndex((line) => line.includes(edited[id][key])) + 1,
          ]);
          const changes = await changesOf(file, write(units, false), text);
          expect(changes.map(({ address, before, after, line }) => [address, before, after, line]).sort()).toEqual(
            expected.sort(),
          );
        },
      ),
    ));

  test('a number that is set reads back, and nothing else moves', () =>
    check(
      fc.asyncProperty(
        roster,
        fc.boolean(),
        fc.oneof(figure, fc.constantFrom(1e21, 1e-7)),
        async (units, loose, value) => {
          const text = write(units, loose);
          const edited = await set(file, text, pathIn(file, 'lich', 'hp'), value);
          expect(await valueIn(edited, 'lich', 'hp')).toBe(value);
          expect(await changesOf(file, text, edited)).toHaveLength(value === units.lich.hp ? 0 : 1);
        },
      ),
    ));

  test('text that is set reads back, however it has to be quoted', () => {
    const oneLine = /\.ini$|^rules/.test(file);
    const parts = fc.array(fc.constantFrom(...awkward, ...(oneLine ? [] : ['\n'])), { minLength: 1, maxLength: 4 });
    // Untyped formats have no way to say that `1` is text.
    const typed = !oneLine && !file.endsWith('.xml');
    const words = parts
      .map((all) => all.join(''))
      .filter((value) => !/^".*"$/s.test(value) && (typed || (/[^\s\d%,]/.test(value) && !/^\\\s|\s\\$/.test(value))));
    return fc.assert(
      fc.asyncProperty(roster, fc.boolean(), words, async (units, loose, value) => {
        const text = write(units, loose);
        const edited = await set(file, text, pathIn(file, 'lich', 'lore'), value);
        expect(await valueIn(edited, 'lich', 'lore')).toBe(value);
        expect(await changesOf(file, text, edited)).toHaveLength(1);
      }),
      { seed: 4, numRuns: Number(process.env.RUNS ?? 100) },
    );
  });
});
