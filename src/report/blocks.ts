/** Text is always plain: each renderer escapes it for its own medium. */
export type Inline = string | { strong: string } | { code: string };
export type Line = Inline | Inline[];

export type Tone = 'good' | 'warn' | 'bad';

/** A document that every format can render. Lower priorities are cut first when it must fit a limit. */
export type Block = { priority?: number } & (
  | { kind: 'heading'; text: string }
  | { kind: 'paragraph'; text: Line }
  | { kind: 'list'; items: Line[] }
  | { kind: 'table'; columns: { title: string; align?: 'right' }[]; rows: { cells: Line[]; tone?: Tone }[] }
  | { kind: 'code'; text: string; language?: string }
  | { kind: 'fold'; summary: string; blocks: Block[] }
);
