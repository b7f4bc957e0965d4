import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { cleanEnv, folder, repo } from '../support/repo.ts';

// One toy game in the ways that teams lay theirs out. It wins at the rate in its one table.

const link = (game, path, target) => {
  mkdirSync(dirname(game.path(path)), { recursive: true });
  symlinkSync(target, game.path(path));
};
const table = (rate) => ({ 'core/balance.json': { rate } });
const workspace = {
  'core/package.json': { name: 'core', version: '1.0.0' },
  'core/index.js': `module.exports = require('./balance.json');`,
};
const copyOf = (game) => ({ rate: JSON.parse(game.read('core/balance.json')).rate });

/**
 * `source` is what the game requires for its values, and `install` does what a user or a CI step would after a checkout.
 * With `isBlind`, nothing makes a copy of the tree play its own values.
 */
export const layouts = {
  'a relative path': { source: './core/balance.json' },
  'a linked workspace': {
    source: 'core',
    files: workspace,
    prepare: (game) => link(game, 'node_modules/core', '../core'),
  },
  "a package manager's copy of a workspace": {
    source: 'core',
    files: workspace,
    install: (game) =>
      game.write({
        'node_modules/core/package.json': workspace['core/package.json'],
        'node_modules/core/index.js': workspace['core/index.js'],
        'node_modules/core/balance.json': copyOf(game),
      }),
  },
  'an absolute link': {
    source: './link.json',
    prepare: (game) => link(game, 'link.json', game.path('core/balance.json')),
  },
  'an absolute path': { source: (game) => game.path('core/balance.json'), isBlind: true },
  'a build': { source: './out/made.json', build: 'mkdir out && cp core/balance.json out/made.json' },
  'a committed bundle with a build': {
    source: './bundle.json',
    files: { 'bundle.json': { rate: 0.5 } },
    build: 'cp core/balance.json bundle.json',
  },
  'a committed bundle with no build': {
    source: './bundle.json',
    files: { 'bundle.json': { rate: 0.5 } },
    isBlind: true,
  },
  'an ignored build behind a variable': {
    source: '$MADE',
    env: (game) => ({ MADE: game.path('out/made.json') }),
    install: (game) => game.write({ 'out/made.json': copyOf(game) }),
    isBlind: true,
  },
};

const rules = (
  source,
) => `const { rate } = require(${source === '$MADE' ? 'process.env.MADE' : JSON.stringify(source)});
  const play = ({ seed }) => ({ won: (seed % 1000) / 1000 < rate });`;

export const kinds = {
  module: [{ module: 'sim.js' }, 'exports.play = play;'],
  process: [
    { process: 'node sim.js' },
    `require('readline').createInterface({ input: process.stdin }).on('line', (line) =>
       console.log(JSON.stringify({ id: JSON.parse(line).id, metrics: play(JSON.parse(line)) })));`,
  ],
  command: [
    { command: 'node sim.js {seeds}' },
    `for (const seed of process.argv[2].split(',')) console.log(JSON.stringify(play({ seed })));`,
  ],
};

export const configOf = (harness, won = { min: '40%', max: '60%' }, more = {}) => ({
  'targets/gate.yml': {
    version: 1,
    tables: ['core/balance.json'],
    harness,
    playtests: { casual: { bands: { won } } },
    causes: { maxRuns: 0, reachRuns: 0 },
    ...more,
  },
});

function handle(game, install, env) {
  const check = async (...args) => {
    install?.(game);
    return game.json(['check', '--base', 'main', ...args], { env });
  };
  const branch = (files) => (game.git('checkout', '-q', '-b', 'change'), game.write(files).commit());
  return { game, check, branch };
}

/** The game on main, healthy unless `rate` says otherwise. */
export function setUp(layoutName, kind = 'module', { rate = 0.5, won = undefined } = {}) {
  const { source, files, build, prepare, install, env } = layouts[layoutName];
  const [harness, ending] = kinds[kind];
  const game = repo({
    '.gitignore': 'node_modules\nout\n',
    ...table(rate),
    ...files,
    ...configOf({ ...harness, build }, won),
  });
  game.write({ 'sim.js': `${rules(typeof source === 'string' ? source : source(game))}\n${ending}` });
  prepare?.(game);
  game.commit();
  return handle(game, install, env?.(game));
}

export const fall = table(0.2);

/** The same game in Python, installed into a Python outside the checkout. `install` gets its site-packages. */
export function setUpPython(install, more = {}) {
  const game = repo({
    'src/game/__init__.py': `import json, os\nRATE = json.load(open(os.path.dirname(__file__) + '/balance.json'))['rate']\n`,
    'src/game/balance.json': { rate: 0.5 },
    'sim.py': `import json, sys, dice\nfrom game import RATE\nfor line in sys.stdin:
      run = json.loads(line)
      print(json.dumps({'id': run['id'], 'metrics': {'won': run['seed'] % 1000 / 1000 < RATE * dice.LUCK}}))\n`,
    ...configOf({ process: 'python sim.py' }, undefined, { tables: ['src/game/balance.json'] }),
    ...more,
  });
  const venv = folder();
  execFileSync('python3', ['-m', 'venv', '--without-pip', venv.dir]);
  const query = 'import sysconfig; print(sysconfig.get_path("purelib"))';
  const home = execFileSync(venv.path('bin/python'), ['-c', query], { encoding: 'utf8' })
    .trim()
    .slice(venv.dir.length + 1);
  const put = (files) =>
    venv.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [join(home, name), text])));
  put({ 'dice.py': 'LUCK = 1\n', 'dice-1.0.dist-info/RECORD': 'dice.py,,\n', ...install(game) });
  return { ...handle(game, undefined, { PATH: `${venv.path('bin')}:${cleanEnv.PATH}` }), put };
}

export function executable(game, path, text) {
  chmodSync(game.write({ [path]: `#!/bin/sh\n${text}\n` }).path(path), 0o755);
}
