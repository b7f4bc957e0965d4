/** A seed fits a signed 32-bit integer, in any language. */
export const highestSeed = 2 ** 31 - 1;
