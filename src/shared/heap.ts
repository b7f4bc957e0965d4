import { setFlagsFromString } from 'node:v8';

/** On a roomy machine V8 lets garbage grow to four times the live data, which the game's own processes may need. */
export function keepHeapLean(): void {
  setFlagsFromString('--heap-growing-percent=15');
}
