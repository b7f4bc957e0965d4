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
