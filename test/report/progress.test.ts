import { afterEach, beforeEach, expect, jest, test } from '@jest/globals';
import { progressPrinter } from '../../src/report/progress.ts';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

function play(stream, seconds) {
  const written = [];
  const printer = progressPrinter({ ...stream, write: (text) => written.push(text) });
  for (let tick = 1; tick <= seconds * 100; tick++) {
    printer.onProgress({ stage: 'Playing', runs: tick, settled: 3, bands: 20, secondsLeft: 150 });
    jest.advanceTimersByTime(10);
  }
  printer.done();
  jest.advanceTimersByTime(60_000);
  return written;
}

test('a log gets a plain line every ten seconds, and none from a quick run', () => {
  expect(play({}, 5)).toEqual([]);
  expect(play({}, 25)).toEqual([
    'Playing: 1,000 runs, 3 of 20 bands settled, about 3 min left\n',
    'Playing: 2,000 runs, 3 of 20 bands settled, about 3 min left\n',
  ]);
});

test('a terminal gets one line that fits it and is erased at the end', () => {
  const written = play({ isTTY: true, columns: 20 }, 1);
  expect(written).toHaveLength(12);
  expect(written.join('')).not.toContain('\n');
  expect(written[0]).toContain('Playing: 1 run, 3 …');
  expect(written.at(-1)).toBe('\r\u001b[K');
});
