import pc from 'picocolors';
import stringWidth from 'fast-string-width';
import { inlinesOf, wordsOf, type Inline, type Line, type Tone } from '../blocks.ts';
import { oneLine, withoutCommands } from '../printable.ts';

export interface TextOptions {
  colour?: boolean;
  /** Sentences wrap at this many columns. Without it they stay on one line, which suits logs and grep. */
  width?: number;
}

const plain = pc.createColors(false);
const coloured = pc.createColors(true);

export const paletteOf = ({ colour }: TextOptions): typeof plain => (colour ? coloured : plain);

export function toned(text: string, tone: Tone | undefined, options: TextOptions): string {
  return tone ? paletteOf(options)[({ good: 'green', warn: 'yellow', bad: 'red' } as const)[tone]](text) : text;
}

function styled(part: Inline, options: TextOptions): string {
  const palette = paletteOf(options);
  const text = withoutCommands(oneLine(wordsOf(part)));
  if (typeof part === 'string') return text;
  if ('status' in part) return palette.bold(toned(text.toUpperCase(), part.tone, options));
  return 'strong' in part ? palette.bold(text) : palette.cyan(text);
}

export function lineToText(line: Line, options: TextOptions): string {
  return inlinesOf(line)
    .map((part) => styled(part, options))
    .join('');
}

/** A line after `indent`, wrapped under `hang`. Commands and paths never break, so they can be copied and clicked. */
export function wrapped(line: Line, indent: string, hang: string, options: TextOptions): string {
  const { width } = options;
  if (!width) return indent + lineToText(line, options);
  const words = [''];
  for (const part of inlinesOf(line)) {
    const text = styled(part, options);
    const [first = '', ...rest] = typeof part === 'string' ? text.split(' ') : [text];
    words.push(`${words.pop()}${first}`);
    for (const word of rest) words.push(word);
  }
  let text = indent;
  let used = stringWidth(indent);
  for (const [index, word] of words.entries()) {
    const size = stringWidth(word);
    const gap = index === 0 ? '' : used + 1 + size > width ? `\n${hang}` : ' ';
    used = (gap.startsWith('\n') ? hang.length : used + gap.length) + size;
    text += gap + word;
  }
  return text;
}
