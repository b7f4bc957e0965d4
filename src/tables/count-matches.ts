/** How often a global pattern matches, without the list of matches that would itself fill memory. */
export function countMatches(text: string, pattern: RegExp): number {
  let found = 0;
  while (pattern.test(text)) found++;
  return found;
}
