/** A count with its thousands marked. Intl would take longer to start than many checks take to judge. */
export function countText(count: number): string {
  return rounded(count, 3).replace(/(?<=^-?\d+)(?=(\d{3})+(\.|$))/g, ',');
}

/** A count with its noun: "1 band", "2,400 runs". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${countText(count)} ${count === 1 ? noun : plural}`;
}

/** A computed number without its float noise: 0.1 + 0.2 gives 0.3. */
export function denoised(value: number): number {
  return Number(value.toPrecision(12));
}

/** A number to at most `decimals` places, without float noise or trailing zeros. */
export function rounded(value: number, decimals = 6): string {
  return String(Number(value.toFixed(decimals)));
}

/** A share as a percentage: 0.456 gives "45.6%". */
export function percent(share: number, decimals = 1): string {
  return `${rounded(share * 100, decimals)}%`;
}

/** Puts "+" or a true minus sign before a figure. */
export function signed(value: number, write: (size: number) => string = rounded): string {
  return `${value < 0 ? '−' : '+'}${write(Math.abs(value))}`;
}

/** The relative step between two values, such as "+50%". There is none from zero. */
export function step(before: number, after: number): string | undefined {
  return before === 0 ? undefined : signed((after - before) / Math.abs(before), percent);
}
