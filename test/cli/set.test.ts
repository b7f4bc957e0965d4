import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { dist, folder, repo, start } from '../support/repo.ts';
import { game, playtests } from '../tune/game.ts';

const rows = (count) => 'id,hp\n' + Array.from({ length: count }, (_, at) => `m${at},7\n`).join('');
const files = { 'a.csv': 'id,hp\nrat,5\nbat,5\n', 'more/b.csv': rows(3000) };
const both = ['set', 'a.csv:rat.hp=6', 'more/b.csv:m1.hp=8'];
const written = { 'a.csv': 'id,hp\nrat,6\nbat,5\n', 'more/b.csv': rows(3000).replace('m1,7', 'm1,8') };

/** Every file with its text, so that a leftover shows too. */
const treeOf = (made) =>
  Object.fromEntries(
    readdirSync(made.dir, { recursive: true })
      .filter((file) => statSync(made.path(file)).isFile())
      .map((file) => [file, made.read(file)]),
  );

const beforeRename = (file, code) => ({
  env: { NODE_OPTIONS: `--import=${new URL('interfere.js', import.meta.url)}`, BEFORE_RENAME: file, INTERFERE: code },
});

test('commands that run at once all keep their edits, by whichever name they reach the file', async () => {
  const made = repo({ 'data/b.csv': rows(3000), 'targets/gate.yml': { version: 1, tables: ['data'] } });
  symlinkSync('data/b.csv', made.path('link.csv'));
  const names = ['', '', 'data/b.csv:', 'link.csv:', 'link.csv:'];
  const results = await Promise.all(names.map((name, at) => made.cli(['set', `${name}m${at}.hp=9`])));
  expect(results).toMatchObject(names.map(() => ({ code: 0 })));
  expect(made.read('data/b.csv')).toBe(rows(3000).replace(/^(m[0-4]),7/gm, '$1,9'));
  expect(readdirSync(made.path('data'))).toEqual(['b.csv']);
});

test.each([
  ['symbolic', symlinkSync],
  ['hard', linkSync],
])('a file and a %s link to it take their edits together, and stay one file with its mode', async (kind, link) => {
  const made = folder({ 'a.csv': 'id,hp\nrat,500\nbat,5\n' });
  link(made.path('a.csv'), made.path('z.csv'));
  chmodSync(made.path('a.csv'), 0o660);
  expect((await made.cli(['set', 'z.csv:rat.hp=6', 'a.csv:bat.hp=7'])).code).toBe(0);
  expect(treeOf(made)).toEqual({ 'a.csv': 'id,hp\nrat,6\nbat,7\n', 'z.csv': 'id,hp\nrat,6\nbat,7\n' });
  expect(lstatSync(made.path('z.csv')).isSymbolicLink()).toBe(kind === 'symbolic');
  expect(statSync(made.path('z.csv')).mode & 0o777).toBe(0o660);
});

// Root may write anywhere.
(process.getuid() === 0 ? test.skip : test).each(['more', 'more/b.csv'])('a read-only %s stops all', async (path) => {
  const made = folder(files);
  chmodSync(made.path(path), 0o555);
  const result = await made.cli(both);
  chmodSync(made.path(path), 0o755);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('more/b.csv cannot be written') });
  expect(treeOf(made)).toEqual(files);
});

test('no file is written if a later one does not fit', async () => {
  const made = folder(files);
  const limited = ['-c', 'ulimit -f 8; exec "$@"', 'sh', process.execPath, join(dist, 'cli.js'), ...both];
  const result = await start('sh', limited, { cwd: made.dir });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('more/b.csv cannot be written') });
  expect(treeOf(made)).toEqual(files);
});

test('a failed rename puts the earlier files back', async () => {
  const made = folder(files);
  const result = await made.cli(both, beforeRename('b.csv', 'throw new Error("busy")'));
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('more/b.csv cannot be written: busy') });
  expect(treeOf(made)).toEqual(files);
});

test.each(['SIGINT', 'SIGTERM'])('%s between two files does not part them', async (signal) => {
  const made = folder(files);
  await made.cli(both, beforeRename('b.csv', `process.kill(process.pid, '${signal}')`));
  expect(treeOf(made)).toEqual(written);
});

test('the next command clears up after one that was killed', async () => {
  const made = folder(files);
  const killed = await made.cli(both, beforeRename('a.csv', 'process.kill(process.pid, "SIGKILL")'));
  expect(killed.signal).toBe('SIGKILL');
  expect(treeOf(made)).toMatchObject(files);
  expect((await made.cli(both)).code).toBe(0);
  expect(treeOf(made)).toEqual(written);
});

test.each(['a.csv', 'b.csv'])("an editor's save just before %s is replaced is kept", async (file) => {
  const made = folder(files);
  const result = await made.cli(both, beforeRename(file, 'fs.appendFileSync("more/b.csv", "new,1\\n")'));
  expect(result.code).toBe(0);
  expect(treeOf(made)).toEqual({ ...written, 'more/b.csv': `${written['more/b.csv']}new,1\n` });
});

test('tune --apply writes nothing if a table is saved at the last moment', async () => {
  const made = game({ playtests });
  const before = made.read('balance.json');
  const saved = beforeRename('balance.json', 'fs.appendFileSync("balance.json", " ")');
  const { code, report } = await made.json(['tune', '--set', 'shop.price=11', '--apply'], saved);
  expect(code).toBe(2);
  expect(report).toMatchObject({
    applied: false,
    errors: [{ message: 'balance.json changed while tune was playing.' }],
  });
  expect(made.read('balance.json')).toBe(`${before} `);
});

test.each([
  ['t.csv', '=1+2'],
  ['t.csv', '"+A1"'],
  ['t.csv', '-1+2'],
  ['t.csv', ' =1'],
  ['t.csv', '\r1'],
  ['t.tsv', '@SUM(A1)'],
  ['t.tsv', '\tx'],
])('%s does not take %j unasked', async (file, text) => {
  const table = { [file]: 'id,name\nrat,Rat\n'.replaceAll(',', file === 't.tsv' ? '\t' : ',') };
  const made = folder(table);
  const result = await made.cli(['set', `${file}:rat.name=${text}`]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('--allow-formulas') });
  expect(treeOf(made)).toEqual(table);
});

test('figures, other formats and formulas that are asked for are written', async () => {
  const made = folder({ 't.csv': 'id,a,b,c,d,e,f\nrat,x,x,x,x,5,=1\n', 't.json': '{"name":"x"}' });
  const cells = ['a=+5', 'b=-10%', 'c=-1,5', 'd=-', 'e=-3', 'f==1'].map((edit) => `t.csv:rat.${edit}`);
  expect((await made.cli(['set', ...cells, 't.json:name==1'])).code).toBe(0);
  expect((await made.cli(['set', '--allow-formulas', 't.csv:rat.f==1+2'])).code).toBe(0);
  expect(treeOf(made)).toEqual({
    't.csv': 'id,a,b,c,d,e,f\nrat,+5,-10%,"-1,5",-,-3,=1+2\n',
    't.json': '{"name":"=1"}',
  });
});

test('tune offers no formula, while check may try one on a copy', async () => {
  const made = game({ playtests });
  const tuned = await made.cli(['tune', '--set', 'Witch.lore==1+2']);
  expect(tuned).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--allow-formulas') });
  const { report } = await made.json(['check', '--set', 'Witch.lore==1+2']);
  expect(report.changes).toMatchObject([{ after: '=1+2' }]);
});
