// One game's pull requests, from a bad change to a merge. Started by test/forge/run.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { game, units } from '../action/game.js';
import { resultsService } from '../action/results-service.js';
import { actRunner } from './act.js';
import { startGitea, until } from './gitea.js';

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'Start this with test/forge/run.');

const dir = mkdtempSync(join(tmpdir(), 'gate-forge-'));
const gitea = await startGitea(join(dir, 'gitea'));
process.on('exit', () => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
const results = await resultsService();
const clone = join(dir, 'game');
const act = actRunner({ action: process.argv[2], dir, cwd: clone, gitea, results });
const api = (method, path, body) => gitea.api(method, `/repos/dev/game${path}`, body);

const settings = [
  'user.name=Dev',
  'user.email=dev@example.invalid',
  `http.extraheader=Authorization: token ${gitea.token}`,
];
const git = (...args) =>
  execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: clone,
    env: { PATH: process.env.PATH, HOME: dir },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

function push(branch, files) {
  git('switch', '-q', ...(git('branch', '--list', branch) ? [] : ['-c']), branch);
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(clone, file)), { recursive: true });
    writeFileSync(join(clone, file), text);
  }
  git('add', '-A');
  git('commit', '-qm', 'Change');
  git('push', '-q', 'origin', branch);
  return git('rev-parse', 'HEAD');
}

let last = { log: '' };
async function step(title, work) {
  const started = Date.now();
  try {
    await work();
  } catch (error) {
    console.error(`${last.log}\nnot ok ${title}`);
    throw error;
  }
  console.log(`ok ${title} (${Math.round((Date.now() - started) / 1000)} s)`);
}

/** Makes the test merge as GitHub would, and runs the workflow on it. */
async function onPullRequest(number, branch, workflow = 'balance.yml') {
  git('switch', '-q', '--detach', 'main');
  git('merge', '-q', '--no-ff', '-m', 'Test merge', branch);
  git('push', '-qf', 'origin', `HEAD:refs/heads/test/${number}/merge`);
  const pull = await until('the pull request has the new commit', async () => {
    const live = await api('GET', `/pulls/${number}`);
    return live.head.sha === git('rev-parse', branch) && live;
  });
  last = await act(workflow, 'pull_request', { number, pull_request: pull }, `refs/pull/${number}/merge`);
}

const dispatch = async (inputs) =>
  (last = await act('balance.yml', 'workflow_dispatch', { inputs }, 'refs/heads/main'));
const comments = (number) => api('GET', `/issues/${number}/comments`);
const statusOf = async (branch) => (await api('GET', `/commits/${git('rev-parse', branch)}/status`)).statuses[0];
const artifacts = (kind) => results.artifacts.filter(({ name }) => name.startsWith(`balance-gate-${kind}-`));
const report = () => JSON.parse(Buffer.from(unzipSync(Buffer.concat(artifacts('report')[0].parts))['report.json']));
const merge = (number) =>
  until('Gitea has checked for conflicts', async () => {
    const response = await gitea.request('POST', `/repos/dev/game/pulls/${number}/merge`, { Do: 'merge' });
    const text = await response.text();
    return !text.includes('try again later') && { status: response.status, text };
  });

// Private, so that fetching the base needs the token.
await gitea.api('POST', '/user/repos', { name: 'game', private: true, default_branch: 'main' });
mkdirSync(clone);
git('init', '-q', '-b', 'main');
git('remote', 'add', 'origin', `${gitea.serverUrl}/dev/game`);
push('main', game);
push('ghoul', { 'units.csv': units(9) });
const main = push('main', { 'README.md': 'Main has moved on.\n' });
await api('POST', '/branch_protections', {
  rule_name: 'main',
  enable_status_check: true,
  status_check_contexts: ['balance-gate'],
});
const open = (head, body) =>
  until('the branch is known', () =>
    api('POST', '/pulls', { head, base: 'main', title: 'Tune', body }).catch(() => false),
  );
await open('ghoul', 'Ghoul damage 6 → 9');
let comment;

await step('a bad pull request gets one comment and cannot merge', async () => {
  await onPullRequest(1, 'ghoul');
  assert.equal(last.code, 1);
  assert.equal(report().method.base.commit, main);
  const all = await comments(1);
  assert.equal(all.length, 1);
  [comment] = all;
  assert.match(comment.body, /breaks 1 band/);
  assert.match(comment.body, /Ghoul/);
  assert.equal((await statusOf('ghoul')).status, 'failure');
  assert.equal(results.caches.length, 1);
  const refusal = await merge(1);
  assert.equal(refusal.status, 405);
  assert.match(refusal.text, /status check/i);
});

await step('a what-if leaves the status and the verdict alone', async () => {
  const before = await statusOf('ghoul');
  await dispatch({ 'pull-request': '1', seed: '77' });
  assert.equal((await statusOf('ghoul')).id, before.id);
  const [{ body }, ...others] = await comments(1);
  assert.ok(body.startsWith(comment.body.trimEnd()));
  assert.match(body, /what-if/);
  assert.equal(others.length, 0);
});

await step('a fixing push edits that comment and turns the status green', async () => {
  push('ghoul', { 'units.csv': units(6, 61) });
  await onPullRequest(1, 'ghoul');
  assert.equal(last.code, 0);
  const all = await comments(1);
  assert.deepEqual(
    all.map(({ id }) => id),
    [comment.id],
  );
  assert.match(all[0].body, /passes with/);
  assert.equal((await statusOf('ghoul')).status, 'success');
});

await step('a dispatch reruns it with the corrected description, and it merges', async () => {
  const before = await statusOf('ghoul');
  await api('PATCH', '/pulls/1', { body: 'Ghoul hp 60 → 61' });
  await dispatch({ 'pull-request': '1' });
  assert.equal(last.code, 0);
  assert.equal(report().verdict, 'pass');
  const all = await comments(1);
  assert.deepEqual(
    all.map(({ id }) => id),
    [comment.id],
  );
  assert.doesNotMatch(all[0].body, /warning/);
  assert.ok((await statusOf('ghoul')).id > before.id);
  assert.equal((await merge(1)).status, 200);
});

await step('four shards play, and the final job judges from their runs', async () => {
  git('switch', '-q', 'main');
  git('pull', '-q', 'origin', 'main');
  const scenarios = ['crypt', 'swamp', 'tower'].map((name) => `  ${name}: { bands: { won: { min: 25% } } }\n`);
  const config = game['targets/gate.yml'].replace('playtests:\n', `playtests:\n${scenarios.join('')}`);
  push('weak', { 'units.csv': units(6, 59), 'targets/gate.yml': config });
  await open('weak', 'Ghoul hp 61 → 59');
  results.caches.length = 0;
  await onPullRequest(2, 'weak', 'balance-sharded.yml');
  assert.equal(last.code, 0);
  assert.equal(artifacts('runs').length, 4);
  assert.equal(artifacts('report').length, 1);
  const { verdict, runs } = report();
  assert.equal(verdict, 'pass');
  assert.ok(runs.reused > runs.played, JSON.stringify(runs));
  assert.equal((await comments(2)).length, 1);
  const statuses = await api('GET', `/commits/${git('rev-parse', 'weak')}/statuses`);
  assert.deepEqual(statuses.map(({ status }) => status).sort(), ['pending', 'success']);
});

results.close();
