import { expect, test } from '@jest/globals';
import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import fc from 'fast-check';
import { suggest } from '../../src/action/suggestions.ts';

const path = 'data/é units.json';
const patchOf = (from, to) =>
  createTwoFilesPatch(`a/${path}`, `b/${path}`, from, to, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
const hunksOf = (from, to) =>
  patchOf(from, to)
    .replace(/^[^]*?(?=^@@|(?![^]))/m, '')
    .replace(/\n$/, '');
const suggestFor = (base, head, played, tuned) =>
  suggest(patchOf(played, tuned), new Map([[path, { played, head, shown: hunksOf(base, head) }]]));

test('the suggestions and then the rest make the tuned file, though lines repeat and the merge moved them', () => {
  const rows = fc.uniqueArray(fc.nat(19), { minLength: 1, maxLength: 5 });
  const seen = { suggested: 0, left: 0 };
  const property = (changed, tuned, above, end) => {
    const text = (edits, more = 0) =>
      [
        ...Array.from({ length: more }, (_, row) => `new ${row}`),
        ...Array.from({ length: 20 }, (_, row) => [`unit ${row}`, `  hp: ${edits(row)}`]).flat(),
      ].join(end);
    const own = (row) => (changed.includes(row) ? 11 : 10);
    const repaired = (row) => (tuned.includes(row) ? 7 : own(row));
    const { suggestions, rest, isWhole } = suggestFor(
      text(() => 10),
      text(own),
      text(own, above),
      text(repaired, above),
    );

    const lines = text(own).split(end);
    for (const { line, block } of suggestions) lines[line - 1] = block.split('\n')[1];
    expect(rest ? applyPatch(lines.join(end), rest) : lines.join(end)).toBe(text(repaired));
    const inDiff = tuned.filter((row) => changed.some((other) => Math.abs(other - row) <= 1));
    expect(suggestions.map(({ line }) => line / 2 - 1).sort()).toEqual(inDiff.sort());
    seen[isWhole ? 'suggested' : 'left']++;
  };
  fc.assert(fc.property(rows, rows, fc.nat(4), fc.constantFrom('\n', '\r\n'), property), { seed: 8 });
  expect(Math.min(seen.suggested, seen.left)).toBeGreaterThan(0);
});

test('a line with a fence stays inside its block, and one that a comment would alter is left to the patch', () => {
  const edit = (name) => suggestFor(`${name},1\n`, `${name},2\n`, `${name},2\n`, `${name},3\n`);
  expect(edit('``` @all').suggestions[0].block).toBe('````suggestion\n``` @all,3\n````');
  for (const name of ['::error::', 'bell\u0007', '\uFEFFhp']) {
    expect(edit(name)).toMatchObject({ suggestions: [], isWhole: false });
  }
});

test('a line that the base branch changed since is not suggested', () => {
  expect(suggestFor('a,1\nb,1\n', 'a,2\nb,1\n', 'a,2\nb,5\n', 'a,1\nb,4\n')).toMatchObject({
    suggestions: [{ line: 1 }],
    rest: undefined,
  });
});
