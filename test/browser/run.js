// Tests the HTML report in Chromium, found as $CHROMIUM or on PATH. Give a folder to keep screenshots there.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { createJiti } from 'jiti';
import { chromium } from 'playwright-core';
import { cli, project } from '../../bench/project.js';
import { arena, broken, failing, review, saying } from '../report/samples.js';

const { renderHtml } = await createJiti(import.meta.url).import('../../src/report/render.ts');
const [screenshots] = process.argv.slice(2);

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .flatMap((dir) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(dir, name)))
    .find((path) => existsSync(path));
assert(executablePath, 'Chromium is not on PATH. Install it, or set CHROMIUM to its path.');

let html = '';
const streams = new Set();
const server = createServer((request, response) => {
  if (request.url !== '/events') return response.writeHead(200, { 'content-type': 'text/html' }).end(html);
  streams.add(response.writeHead(200, { 'content-type': 'text/event-stream' }));
  response.write(': open\n\n');
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const home = `http://127.0.0.1:${server.address().port}/`;

const browser = await chromium.launch({
  executablePath,
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ],
});

async function test(name, [report, extras], options, body) {
  html = renderHtml(report, extras);
  const page = await browser.newPage({ viewport: { width: 1120, height: 800 }, ...options });
  const noise = [];
  page.on('console', (message) => noise.push(message.text())).on('pageerror', (error) => noise.push(error.message));
  page.on('request', (request) => [home, `${home}events`].includes(request.url()) || noise.push(request.url()));
  await page.goto(home);
  await body(page);
  assert.deepEqual(noise, [], 'The page must log nothing and fetch nothing.');
  await page.close();
  console.log(`ok ${name}`);
}

const history = [0.58, 0.57, 0.55, 0.52, 0.47, 0.31].map((estimate, day) => ({
  at: `2030-01-0${day + 1}T00:00:00Z`,
  label: `round ${day + 1}`,
  bands: [
    { id: broken.id, estimate, interval: [estimate - 0.06, estimate + 0.06], status: day < 5 ? 'holds' : 'broken' },
  ],
}));
const roster = ['knight', 'mage', 'rogue', 'cleric', 'necromancer', 'bard'];
const full = [{ ...failing(), arena: arena(roster), review: review('Longbow') }, { history }];

/** The lowest WCAG contrast between any visible text and what is behind it. Runs in the page. */
function leastContrast() {
  const { document, getComputedStyle } = globalThis;
  const canvas = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  const luminance = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour === 'rgba(0, 0, 0, 0)' ? behind(node.parentElement) : colour;
  };
  const ratios = [...document.querySelectorAll('main *')]
    .filter((node) => node.firstChild?.nodeType === 3 && node.tagName !== 'title')
    .map(
      (node) => luminance(getComputedStyle(node)[node.tagName === 'text' ? 'fill' : 'color']) / luminance(behind(node)),
    );
  return {
    least: Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))),
    page: luminance(behind(document.body)),
  };
}

try {
  for (const colorScheme of ['light', 'dark']) {
    await test(`all text is readable in ${colorScheme} mode`, full, { colorScheme }, async (page) => {
      const contrast = await page.evaluate(leastContrast);
      assert.equal(contrast.page > 0.5, colorScheme === 'light');
      assert(contrast.least >= 4.5, `Contrast is only ${contrast.least}.`);
      if (screenshots) await page.screenshot({ path: join(screenshots, `${colorScheme}.png`), fullPage: true });
    });
  }

  await test('a broken band is drawn outside its target, and its base inside', full, {}, async (page) => {
    const plot = page.getByRole('img', { name: /^Now 31% \(24–39\), base 54%/ });
    const [target, head, base] = await Promise.all(
      ['.target', '.interval.bad', '.mark.base'].map((selector) => plot.locator(selector).boundingBox()),
    );
    assert(head.x + head.width < target.x);
    assert(base.x > target.x && base.x + base.width < target.x + target.width);
  });

  await test('history, spreads and curves are plotted', full, {}, async (page) => {
    const marks = (name) => page.getByRole('img', { name }).locator('.mark');
    const heights = await marks(/^From 58%.* to 31%/).evaluateAll((all) => all.map((mark) => mark.getBBox().y));
    assert.equal(heights.length, 6);
    assert.deepEqual(
      heights,
      heights.toSorted((a, b) => a - b),
    );
    assert.equal(await marks(/^Longbow 148, Hammer 121/).count(), 5);
    assert.equal(await marks(/minute 5, Longbow: 160 available against 220/).count(), 6);
  });

  await test(
    'the keyboard switches the matrix and opens folds, with no script',
    full,
    { javaScriptEnabled: false },
    async (page) => {
      const tabTo = async (selector) => {
        for (let presses = 0; presses < 60; presses++) {
          await page.keyboard.press('Tab');
          if (await page.locator(':focus').and(page.locator(selector)).count()) return;
        }
        assert.fail(`Tab never reaches ${selector}.`);
      };
      const shown = () => page.locator('.heatmap:visible tbody tr').first().locator('td').nth(1).innerText();
      assert.equal(await shown(), '12');
      await tabTo('#show-rates');
      await page.keyboard.press('ArrowRight');
      assert.equal(await shown(), '−20');
      assert.equal(await page.getByText('damage / cooldown').last().isVisible(), false);
      await tabTo('summary:text-is("Method")');
      await page.keyboard.press('Enter');
      assert.equal(await page.getByText('damage / cooldown').last().isVisible(), true);
    },
  );

  await test('a phone needs no sideways scrolling', full, { viewport: { width: 380, height: 700 } }, async (page) => {
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 380);
  });

  const hostile = `"'><i id=x onclick=y></title></svg><script>document.title=1</script><img src=x>&amp;`;
  const point = { at: hostile, label: hostile, bands: [{ id: hostile, estimate: 0.5, status: hostile }] };
  const extras = {
    history: [point],
    blocks: [{ kind: 'fold', summary: hostile, blocks: [{ kind: 'code', text: hostile }] }],
  };
  // The content policy is off, so that this tests the escaping alone.
  await test('hostile names stay text', [saying(hostile), extras], { bypassCSP: true }, async (page) => {
    assert.equal(await page.locator('script, img, i, #x, [onclick]').count(), 0);
    assert.equal(await page.locator('summary').first().textContent(), hostile);
    assert.equal(await page.locator('td', { hasText: hostile }).first().textContent(), hostile);
    assert.match(await page.title(), /^Balance/);
  });

  await test('a live page reloads on an event', [failing(), { live: 'events' }], {}, async (page) => {
    for (let tries = 0; streams.size === 0 && tries < 200; tries++) await page.waitForTimeout(50);
    html = renderHtml(failing(), { blocks: [{ kind: 'heading', text: 'Round 2' }] });
    for (const stream of streams) stream.write('data: 2\n\n');
    await page.getByRole('heading', { name: 'Round 2' }).waitFor();
  });

  const game = project({
    'game.mjs': `export const duel = ({ a, b, data }) => {
      const [first, second] = [a, b].map((name) => data['heroes.json'][name].power ** 2);
      return { winner: Math.random() < first / (first + second) ? 'a' : 'b' };
    };`,
    'heroes.json': { [hostile]: { power: 100 }, Mage: { power: 100 }, Rogue: { power: 100 }, Monk: { power: 100 } },
    'targets/gate.yml': {
      version: 1,
      tables: ['heroes.json'],
      harness: { module: 'game.mjs' },
      arena: { roster: { table: 'heroes.json' }, winRate: { min: '40%', max: '60%' } },
    },
  });
  game.write({ 'heroes.json': game.read('heroes.json').replace('100', '180') });
  const page = await browser.newPage({ bypassCSP: true });
  const showsNameAsText = async (title) => {
    await page.getByRole('heading', { level: 1, name: title }).waitFor();
    assert.equal(await page.locator('script:not(body > script), img, i, #x, [onclick]').count(), 0);
    assert((await page.getByText(`${hostile}, arena win rate`).count()) > 0);
    if (screenshots)
      await page.screenshot({ path: join(screenshots, `${title.source.slice(0, 4)}.png`), fullPage: true });
    console.log(`ok the command's own page, "${title.source}", shows a hostile entry as text`);
  };
  game.check('--out', `${game.dir}-out`);
  await page.goto(pathToFileURL(`${game.dir}-out/report.html`).href);
  await showsNameAsText(/breaks/);

  const env = { ...process.env, BALANCE_GATE_CACHE: game.store };
  const tuning = spawn(process.execPath, [cli, 'tune', '--watch'], { cwd: game.dir, env });
  try {
    const [line] = await once(createInterface(tuning.stderr), 'line');
    await page.goto(/http:\S+\//.exec(line)[0]);
    await showsNameAsText(/Tune: 1 edit brings/);
  } finally {
    tuning.kill('SIGINT');
    await once(tuning, 'exit');
  }
} finally {
  await browser.close();
  server.closeAllConnections();
  server.close();
}
