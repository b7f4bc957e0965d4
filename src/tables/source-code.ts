import { formatOfExtension } from './formats/index.ts';

/** True of the formats whose values have a program around them. */
export function isCode(format: string | undefined): boolean {
  return format === 'javascript' || format === 'typescript' || format === 'lua';
}

export function isSource(path: string): boolean {
  return isCode(formatOfExtension(path));
}
