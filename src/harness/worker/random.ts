/** Returns a function that installs a seeded Math.random. It is always the same one, since games keep references. */
export function randomSeeder(): (seed: number) => void {
  // Doty-Humphrey's sfc32. Results that teams have calibrated against depend on this exact stream.
  const state = new Int32Array(4);
  const random = (): number => {
    const b = state[1]!;
    const c = state[2]!;
    const sum = (state[0]! + b + state[3]!++) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + sum;
    return (sum >>> 0) / 2 ** 32;
  };
  return (seed) => {
    state[0] = 0x9e3779b9;
    state[1] = seed;
    state[2] = 0x243f6a88;
    state[3] = 1;
    for (let round = 0; round < 16; round++) random();
    Math.random = random;
  };
}
