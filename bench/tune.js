// tune on the example game: seeded breakages against a plain hill climb, and a roster spread over 20–80%.
// node bench/tune.js [breakages] [spread] [--cases 1,2] [--climb 10]
// The hill climb is stopped at --climb times the runs that tune took, so its figure is a lower bound. 0 skips it.
import { createHash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { project, show } from './project.js';
import { openExample } from './tune/example.js';
import { hillClimb } from './tune/hill-climb.js';

const options = { cases: { type: 'string' }, climb: { type: 'string', default: '10' } };
const { values: flags, positionals } = parseArgs({ options, allowPositionals: true });
const example = await openExample();
const unseenSeed = 90_210;

function dice(...names) {
  let rolls = 0;
  return () =>
    createHash('sha256')
      .update(JSON.stringify([...names, rolls++]))
      .digest()
      .readUInt32LE() /
    2 ** 32;
}

const shuffled = (items, roll) =>
  items
    .map((item) => [roll(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);

/** A repository of the example with these values uncommitted, and an empty run store. */
function gameWith(values) {
  const game = project({}, ['examples/crypt', 'targets']);
  const gate = (...args) => game.gate(...args).report;
  gate('set', ...[...values].map(([address, value]) => `${address}=${value}`));
  return gate;
}

/** `check` must pass on a seed that tune never used, with no band's estimate outside. */
function judged(gate, tuned, ...args) {
  if (tuned.rounds.some(({ seed }) => seed === unseenSeed)) throw new Error('tune used the judging seed.');
  const report = gate('check', ...args, '--seed', String(unseenSeed));
  const isOut = ({ status, estimate, min = -Infinity, max = Infinity }) =>
    status !== 'holds' && (status !== 'undecided' || estimate < min || estimate > max);
  const out = report.bands.filter(isOut).map(({ id }) => id);
  return { report, out, passes: ['pass', 'warn'].includes(report.verdict) && out.length === 0 };
}

const short = (address) => address.replace(/.*:/, '');

/** One to three knobs, each moved by 20–60%. A draw that leaves every band within two tolerances is drawn again. */
async function breakage(number) {
  const roll = dice('breakage', number);
  for (;;) {
    const values = new Map();
    while (values.size < 1 + (number % 3)) {
      // Heroes have most of the knobs, and would have most of the breakages.
      const table = roll() < 0.5 ? 'heroes' : 'enemies';
      const [{ address, origin, min, max, step }] = shuffled(
        example.knobs.filter(({ file }) => file.includes(table)),
        roll,
      );
      const value = origin * (1 + (roll() < 0.5 ? -1 : 1) * (0.2 + 0.4 * roll()));
      values.set(address, Math.min(max, Math.max(min, step * Math.round(value / step))));
    }
    const touches = (id) =>
      id.startsWith('playtests/') ||
      [...values.keys()].some((address) => id === `arena/entries/${short(address).split('.')[0]}`);
    const { bands } = await example.evaluate(values, { runs: 300, seed: 2, pick: touches });
    if (bands.some(({ miss }) => miss > 2)) return values;
  }
}

// Half are pull requests. A quarter must keep their values, and a quarter have no base to give the values away.
const kinds = [[], ['--no-base'], [], ['--keep']];

async function breakages() {
  const numbers = flags.cases?.split(',').map(Number) ?? Array.from({ length: 20 }, (_, index) => index + 1);
  const total = { repaired: 0, tune: 0, climb: 0, stopped: 0 };
  for (const number of numbers) {
    const [values, args] = [await breakage(number), kinds[number % 4]];
    const gate = gameWith(values);
    const tuned = gate('tune', '--apply', ...args);
    const { passes, out } = tuned.applied
      ? judged(gate, tuned, ...args.filter((arg) => arg === '--no-base'))
      : { out: [] };
    const free = example.knobs.filter(({ address }) => args[0] !== '--keep' || !values.has(address));
    const most = Number(flags.climb) * tuned.runs.played;
    const climb = most > 0 ? await hillClimb(example, values, shuffled(free, dice('order', number)), most) : undefined;
    total.repaired += Number(tuned.status === 'repaired' && passes === true);
    total.tune += tuned.runs.played;
    total.climb += climb?.runs ?? 0;
    total.stopped += Number(climb?.end === 'stopped');
    const broken = [...values].map(([address, value]) => `${short(address)}=${value}`);
    const edits = tuned.edits.map(({ address, after }) => `${short(address)}=${after}`);
    console.log(
      `${number}. ${[...broken, ...args].join(' ')}: ${tuned.status} ${edits.join(' ')} in ${tuned.rounds.length} rounds and ` +
        `${tuned.runs.played} runs; check ${passes ? 'passes' : `does not pass ${out.join(' ')}`}` +
        (climb ? `; hill climb ${climb.end} after ${climb.runs}` : ''),
    );
  }
  const least = Math.ceil(0.9 * numbers.length);
  show('repaired', `${total.repaired} of ${numbers.length}`, total.repaired >= least, `at least ${least}`);
  if (total.climb === 0) return;
  const figure = `${total.tune} against the hill climb's ${total.climb}, which was stopped unfinished ${total.stopped} times`;
  show('runs', `${figure}: ${(total.tune / total.climb).toFixed(3)}`, total.tune <= total.climb / 5, 'at most 0.2');
}

async function spread() {
  const ofRoster = (id) => id.startsWith('arena/entries/');
  const knobs = shuffled(
    example.knobs.filter(({ file, field }) => file.includes('heroes') && field === 'hp'),
    dice('spread'),
  );
  const values = new Map(
    knobs.map(({ address, origin }, at) => [address, Math.round(origin * 1.32 ** ((2 * at) / (knobs.length - 1) - 1))]),
  );
  const rates = (await example.evaluate(values, { runs: 1000, seed: 2, pick: ofRoster })).bands.map(
    ({ estimate }) => estimate,
  );
  const [low, high] = [Math.min(...rates), Math.max(...rates)];
  show(
    'win rates at the start',
    `${(100 * low).toFixed(0)}–${(100 * high).toFixed(0)}%`,
    low <= 0.2 && high >= 0.8,
    '20–80% or wider',
  );

  const gate = gameWith(values);
  const tuned = gate('tune', '--no-base', '--apply');
  const { report, passes, out } = judged(gate, tuned, '--no-base');
  const [before, after] = [tuned.before, report.bands].map(
    (bands) => bands.find(({ id }) => id === 'arena/nashGap').estimate,
  );
  const effort = `${tuned.edits.length} edits, ${tuned.rounds.length} rounds and ${tuned.runs.played} runs`;
  const figure = `${before.toFixed(4)} to ${after.toFixed(4)} with ${effort}; check ${passes ? 'passes' : `does not pass ${out.join(' ')}`}`;
  show('Nash gap on a fresh seed', figure, tuned.status === 'repaired' && after <= 0.005, 'at most 0.005');
}

for (const [name, part] of Object.entries({ breakages, spread })) {
  if (positionals.length === 0 || positionals.includes(name)) await part();
}
