import type { Metrics } from '../harness/game.ts';

/** A small hash (FNV-1a) of all that a run reported, so that runs can be compared without being kept. */
export function traceOf(metrics: Metrics): number {
  let trace = 0;
  for (const name in metrics) {
    const text = `${name}=${metrics[name]}`;
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
    // A sum, since some languages print a map's keys in random order.
    trace = (trace + hash) | 0;
  }
  return trace;
}
