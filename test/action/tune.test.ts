import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { applyPatch } from 'diff';
import { folder } from '../support/repo.ts';
import { game } from './game.js';
import { project } from './runner.ts';

const name = '@all <b>Ghoul</b>';
const spare = Array.from({ length: 8 }, (_, row) => `Rat ${row},10,1\n`).join('');
const table = (damage, top = '') => `name,hp,damage\n${top}Hero,60,6\n${spare}${name},60,${damage}\n`;
const files = {
  'units.csv': table(6),
  'sim.mjs': game['sim.mjs'].replace('.map(', `.filter((unit) => unit.hp > 10).map(`),
  'targets/gate.yml': `${game['targets/gate.yml']}knobs: { "units.csv:*Ghoul*.damage": { min: 1, max: 12, step: 1 }, "units.csv:Hero.damage": { min: 1, max: 12, step: 1 } }\n`,
};
const inputs = { command: 'tune', 'pull-request': '1', keep: 'false', budget: '' };
// Main adds a row meanwhile, so the test merge has every line one further down than the pull request.
const broken = (more = {}) =>
  project(
    { 'units.csv': table(9) },
    { files: { ...files, ...more }, meanwhile: { 'units.csv': table(6, 'Bat,5,1\n') } },
  );

test.concurrent("a repair is suggested on the pull request's own line, and nothing else is written", async () => {
  const { github, results, machine, head, run } = await broken();
  const { code, outputs, report, summary } = await run('workflow_dispatch', {
    inputs,
    stores: true,
  });
  expect([code, outputs['tune-status'], outputs.verdict]).toEqual([0, 'repaired', undefined]);
  expect(report.edits).toMatchObject([{ entity: name, line: 12 }]);
  const [review, ...others] = github.reviews;
  expect(review).toMatchObject({ commit_id: head, event: 'COMMENT', comments: [{ path: 'units.csv', line: 11 }] });
  expect(review.comments[0].body).toContain(`\n\`\`\`suggestion\n${name},60,${report.edits[0].after}\n\`\`\`\n`);
  for (const text of [review.body, review.comments[0].body, summary]) {
    expect(text.replace(/```[^]*?```|`[^`]*`/g, '')).not.toMatch(/@all|(?<!\\)<b>/);
  }
  expect(review.body).toContain(`/artifacts/${results.artifacts[0].id}`);
  expect(summary).toContain(report.patch.trim());
  expect([others, github.statuses, github.comments, results.caches]).toEqual([[], [], [], []]);
  expect(machine.git('-C', 'work', 'status', '--porcelain')).toBe('');
  machine.git('-C', 'work', 'apply', outputs.patch);
  expect(readFileSync(outputs.report.replace(/json$/, 'html'), 'utf8')).toContain('round 1');
});

test.concurrent('an edit outside the diff goes into the body, with the draft notes', async () => {
  const { github, run } = await broken();
  const { report } = await run('workflow_dispatch', { inputs: { ...inputs, keep: 'true' } });
  expect(report.edits).toMatchObject([{ address: 'units.csv:Hero.damage' }]);
  expect(github.reviews).toMatchObject([{ comments: [] }]);
  expect(github.reviews[0].body).toContain(report.notes.trim());
  // The patch is for the branch, which lacks the row that main has put next to the hero's.
  const [, patch] = /```diff\n([^]*?)```/.exec(github.reviews[0].body);
  expect(applyPatch(table(9), patch)).toBe(table(9).replace('Hero,60,6', `Hero,60,${report.edits[0].after}`));
  expect(github.requests.filter((line) => line.startsWith('POST'))).toHaveLength(1);
});

test.concurrent('a refused suggestion leaves the patch, and a read-only token the summary', async () => {
  const { github, run } = await broken();
  const env = { BALANCE_GATE_CACHE: folder().store };
  github.faults.push({ match: /^POST/, status: 422, times: 1 });
  const { report } = await run('workflow_dispatch', { inputs, env });
  expect(github.reviews).toMatchObject([{ comments: [], body: expect.stringContaining(report.patch.trim()) }]);

  github.faults.push({ match: /^POST/, status: 403 });
  const { code, commands, summary } = await run('workflow_dispatch', { inputs, env });
  expect([code, commands]).toEqual([0, [expect.stringMatching(/^::warning.*pull-requests: write/)]]);
  expect(summary).toContain(report.patch.trim());
});

test.concurrent("it refuses what the check refuses, before any of the game's code runs", async () => {
  const trace = folder().path('played');
  const sim = `import { writeFileSync } from 'node:fs';\nwriteFileSync(${JSON.stringify(trace)}, '');\n${files['sim.mjs']}`;
  const { github, run } = await broken({ 'sim.mjs': sim });
  const refusals = [
    await run('pull_request_target', { inputs }),
    await run('workflow_dispatch', { inputs, branch: 'main' }),
  ];
  github.pulls[0].head.repo.full_name = 'someone/game';
  refusals.push(await run('workflow_dispatch', { inputs }));
  expect(refusals.map(({ code, commands }) => [code, commands[0]])).toEqual(
    ['pull_request_target', 'refs/pull/1/merge', 'comes from a fork'].map((said) => [1, expect.stringContaining(said)]),
  );
  expect(refusals.map(({ report }) => report.method.command)).toEqual(['tune', 'tune', 'tune']);
  expect([existsSync(trace), github.reviews, github.statuses]).toEqual([false, [], []]);
});
