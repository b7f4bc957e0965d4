/** A computed value to four significant digits, with all its whole digits. */
export function figure(value: number, digits = 4): string {
  const whole = Math.abs(value) >= 10 ** (digits - 1);
  return String(Number(whole ? value.toFixed(1) : value.toPrecision(digits))).replace(/^-/, '−');
}

/** Two values with enough digits to tell them apart. */
export function figuresApart(a: number, b: number): [string, string] {
  let digits = 4;
  while (digits < 14 && figure(a, digits) === figure(b, digits)) digits++;
  return [figure(a, digits), figure(b, digits)];
}

/** The first of many names, and a count of the rest. */
export function someOf(names: readonly string[], most = 10): string {
  return names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');
}
