import { getHeapStatistics, setFlagsFromString } from 'node:v8';

/** Under this, collecting often costs more time than the memory is worth. */
const largeHeap = 100 * 2 ** 20;

let isLean = false;

/** On a roomy machine V8 lets garbage grow to four times the live data, which the game's own processes may need. */
export function collectOften(): void {
  if (!isLean) setFlagsFromString('--heap-growing-percent=15');
  isLean = true;
}

export function keepHeapLean(): void {
  const watch = setInterval(() => {
    if (getHeapStatistics().used_heap_size < largeHeap) return;
    collectOften();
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

/**
 * Node 20 starts with a small heap, which it collects many times over while an engine loads, on threads that other
 * games need. Later versions gain nothing from these flags. They work only on the command line.
 */
export function heapFlagsFor(version: string): string[] {
  if (!version.startsWith('v20.')) return [];
  return ['--initial-old-space-size=128', '--min-semi-space-size=16', '--no-parallel-scavenge'];
}
