// A minus counts as a sign only where it cannot be a hyphen or a range: "-10% speed", but "tier-2" and "5-10".
const figure = /(?:(?<![\p{L}\d])[-+−])?(?:[1-9]\d{0,2}(?:,\d{3})+(?![\d,])|\d+|(?<![\p{L}\d.])(?=\.\d))(?:\.\d+)?/gu;

/** A text with its numbers blanked out. */
export function wordsAround(text: string): string {
  return text.replace(figure, '\0');
}

function numbersIn(text: string): number[] {
  return (text.match(figure) ?? []).map((written) => Number(written.replaceAll(',', '').replace('−', '-')));
}

/** The numbers that differ between two texts with the same words, or nothing if the words differ too. */
export function movedNumbers(before: string, after: string): { before: number; after: number }[] | undefined {
  // The digits in a colour or a file name are not quantities.
  if (/^(#[\da-f]{3,8}|(?=\d*[a-f]\d*[a-f])[\da-f]{6,})$|\.[a-z]\w{1,4}$/i.test(after)) return undefined;
  if (wordsAround(before) !== wordsAround(after)) return undefined;
  const old = numbersIn(before);
  return numbersIn(after)
    .map((value, at) => ({ before: old[at] ?? NaN, after: value }))
    .filter((pair) => pair.before !== pair.after);
}
