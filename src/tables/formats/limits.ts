export const maxDepth = 200;

/** How many values a file's aliases, merge keys and spreads may add to those written out. */
export const maxExpansion = 1_000_000;
