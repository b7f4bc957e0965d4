import { setImmediate } from 'node:timers/promises';

let last: Promise<void> = Promise.resolve();

/**
 * Waits for a turn of the event loop that no other caller has. Between two such turns the players' results are taken
 * in and their next batches sent, so work that can wait does not leave them idle.
 */
export function ownTurn(): Promise<void> {
  return (last = last.then(() => setImmediate()));
}
