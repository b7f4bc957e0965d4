import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** Under this, collecting often costs more time than the memory is worth. */
const largeHeap = 100 * 2 ** 20;

/** On a roomy machine V8 lets garbage grow to four times the live data, which the game's own processes may need. */
export function keepHeapLean(): void {
  const watch = setInterval(() => {
    if (getHeapStatistics().used_heap_size < largeHeap) return;
    setFlagsFromString('--heap-growing-percent=15');
    clearInterval(watch);
  }, 100).unref();
}

/**
 * With a game on every core, the optimiser's threads take their time from the games, and Node 20 sends it much code
 * that never pays that back. Later versions have a cheaper tier for such code, and no such flag.
 */
export function optimiseLater(): void {
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=400000');
}
