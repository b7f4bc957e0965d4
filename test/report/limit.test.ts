import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { blocksToMarkdown, renderMarkdown } from '../../src/report/render.ts';
import { arena, broken, change, failing, finding } from './samples.js';

function huge(count) {
  const names = Array.from({ length: count }, (_, index) => `Unit ${index}`);
  const base = failing();
  return {
    ...base,
    changes: [...names.map((entity) => change({ entity, note: { status: 'silent' } })), ...base.changes],
    findings: [...names.map((subject) => finding({ subject })), ...base.findings],
    arena: arena(names.slice(0, 24)),
  };
}

test('5,000 changes fit a comment that still leads with the broken band', () => {
  const text = renderMarkdown(huge(5000), { limit: 65_536, fullReport: 'https://example.invalid/run' });
  expect(text.length).toBeLessThanOrEqual(65_536);
  expect(text.slice(0, 600)).toMatch(/breaks 1 band[^]*\*\*Broken\*\*[^]*\*\*Cause:\*\* Ghoul damage 12 → 18/);
  for (const kept of [
    'notes/wrong-number',
    '**Next:**',
    'Replay:',
    '<summary>Method',
    '(https://example.invalid/run)',
  ]) {
    expect(text).toContain(kept);
  }
  expect(text).toMatch(/… and 4,\d{3} more\./);
});

test('at any limit it fits, keeps its heading and closes its folds', () => {
  const report = huge(200);
  const property = fc.property(fc.integer({ min: 100, max: 12_000 }), (limit) => {
    const text = renderMarkdown(report, { limit });
    expect(text.length).toBeLessThanOrEqual(limit);
    expect(text).toMatch(/^### Balance: .* breaks 1 band/);
    expect(text.split('<details>').length).toBe(text.split('</details>').length);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test('one enormous name does not push the broken band out', () => {
  const report = { ...failing(), bands: [{ ...broken, title: 'x'.repeat(1e6) }] };
  expect(renderMarkdown(report, { limit: 65_536 })).toMatch(/\*\*Broken\*\*[^]*31% \(24–39\)/);
});

test('the lowest priority is cut first, and nothing is cut that fits', () => {
  const blocks = [1, 3, 2].map((priority) => ({ kind: 'paragraph', priority, text: `${priority}`.repeat(100) }));
  expect(blocksToMarkdown(blocks, { limit: 305 })).not.toContain('Shortened');
  expect(blocksToMarkdown(blocks, { limit: 304 })).toMatch(/^3+\n\n2+\n\n_Shortened/);
});
