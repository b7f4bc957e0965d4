import { spelledOut } from './printable.ts';

/** Indented JSON that parses to the same value, but in which no CI command or terminal control can be read. */
export function renderJson(value: unknown): string {
  return `${spelledOut(JSON.stringify(value, null, 2)).replace(/#(?=#\w*\[)/g, '\\u0023')}\n`;
}
