import { inspect } from 'node:util';
import { parseExact } from '../../shared/exact-json.ts';
import { BadMetrics, metricsOf } from '../metrics.ts';
import { copyOf, dataMaker, lazyMembers } from './data.ts';
import { type Exports, loadHarness } from './load.ts';
import type { Batch, Load, Reply } from './messages.ts';
import { randomSeeder } from './random.ts';
import { Results } from './results.ts';

async function start(load: Load, results: Results): Promise<(batch: Batch) => Promise<void>> {
  const seedRandom = randomSeeder();
  const withData = lazyMembers([['data', dataMaker(load.tables)]]);
  const harness = await loadHarness(load.module, load.cache, () => seedRandom(1));
  // V8 does not inline through a proxy. Inlined into the loop below, a game's own loops ran up to five times slower.
  const apart = (name: keyof Exports): Exports['play'] =>
    typeof harness[name] === 'function' ? new Proxy(harness[name], {}) : undefined;
  const calls = { play: apart('play'), duel: apart('duel') };

  return async ({ fixtures, order, seeds, mayHold }) => {
    const params = fixtures.map((fixture) => parseExact(fixture.params));
    for (const [index, at] of order.entries()) {
      const { scenario, duel } = fixtures[at]!;
      const name = duel ? 'duel' : 'play';
      const call = calls[name];
      if (!call) {
        const found = Object.keys(harness).join(', ') || 'nothing';
        throw new BadMetrics(`exports no ${name} function`, `Export ${name} from harness.module. It exports ${found}.`);
      }
      const seed = seeds[index]!;
      seedRandom(seed);
      let result = call.call(harness, withData({ scenario, params: copyOf(params[at]), seed, ...duel }));
      if (typeof (result as Partial<PromiseLike<unknown>> | undefined)?.then === 'function') result = await result;
      results.add(JSON.stringify(metricsOf(result, duel !== undefined)), mayHold);
    }
    results.flush();
  };
}

/** Answers the runner's messages until it goes away. */
export function serve(host: NodeJS.Process): void {
  const send = host.send!.bind(host) as (reply: Reply) => void;
  // Some games take process.send as a sign that they are their own forked worker.
  delete host.send;
  // A game may hand these to a thread of its own, which refuses V8's flags.
  host.execArgv = [];
  // The last words of a game that then hangs or exits must not wait in a buffer.
  for (const stream of [host.stdout, host.stderr]) {
    (stream as { _handle?: { setBlocking?(on: boolean): void } })._handle?.setBlocking?.(true);
  }

  let results: Results | undefined;
  const fail = (error: unknown): void => {
    results?.flush();
    if (error instanceof BadMetrics) return send({ failure: { what: error.message, fix: error.fix } });
    const ours = new URL('.', import.meta.url).href;
    const lines = inspect(error).split('\n');
    host.stderr.write(`${lines.filter((line) => !line.includes(ours) && !/^ +at .*\bnode:/.test(line)).join('\n')}\n`);
    const summary = error instanceof Error ? `${error.name}: ${error.message}` : inspect(error);
    send({ failure: { what: `threw ${summary.trim().split('\n')[0]!}` } });
  };

  let play: ((batch: Batch) => Promise<void>) | undefined;
  const answer = async (message: unknown): Promise<void> => {
    if (play) await play(message as Batch);
    else play = await start(message as Load, (results = new Results((message as Load).results)));
    // A promise that the last run rejected and dropped is reported first.
    await new Promise(nextTurn);
    send({});
  };
  const nextTurn = setImmediate;
  host.on('message', (message) => void answer(message).catch(fail));
  host.on('uncaughtException', fail);
  host.on('disconnect', () => host.exit());
}
