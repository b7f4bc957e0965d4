/** Indented JSON that parses to the same value, but in which no CI command or terminal control can be read. */
export function renderJson(value: unknown): string {
  const escape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/#(?=#\w*\[)|[\u007f-\u009f\u2028\u2029]/g, escape)}\n`;
}
