import type { Metrics } from '../harness/game.ts';

/** FNV-1a, from where `hash` left off. */
function hashed(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** A small hash of all that a run reported, so that runs can be compared without being kept. */
export function traceOf(metrics: Metrics): number {
  let trace = 0;
  // A sum, since some languages print a map's keys in random order.
  for (const name in metrics)
    trace = (trace + hashed(hashed(hashed(0x811c9dc5 | 0, name), '='), String(metrics[name]))) | 0;
  return trace;
}
