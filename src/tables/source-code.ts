import { formatOfExtension } from './formats/index.ts';

/** True of the formats whose values have a program around them. */
export function isCode(format: string | undefined): boolean {
  return format === 'javascript' || format === 'typescript' || format === 'lua';
}

/** Source in any language that games are written in, whether or not tables can be read from it. */
export function isProgramText(path: string): boolean {
  return /\.([cm]?[jt]sx?|py|go|rs|cs|gd|luau?|c|cc|cpp|h|hpp|java|kt|swift|rb|hx|zig|dart|gml|php|sh)$/.test(path);
}

export function isSource(path: string): boolean {
  return isCode(formatOfExtension(path));
}
