import { createHash } from 'node:crypto';
import { highestSeed } from '../shared/seed.ts';

export const defaultSeed = 1;

/** MurmurHash3's finaliser: every input bit affects every output bit. */
function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** The seed of each run of a scenario or pairing. Consecutive seeds would ruin simple generators. */
export function seedsOf(seed: number, ...names: string[]): (index: number) => number {
  const digest = createHash('sha256')
    .update(JSON.stringify([seed, ...names]))
    .digest();
  const [first, second] = [digest.readInt32LE(0), digest.readInt32LE(4)];
  return (index) => ((mix(mix(first + index) ^ second) >>> 0) % highestSeed) + 1;
}
