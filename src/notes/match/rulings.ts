import type { NoteStatus } from '../result.ts';
import type { Claim } from '../text/claims.ts';
import type { NoteSource } from '../sources.ts';
import type { Statement } from '../text/outline.ts';
import type { Thing } from './catalog.ts';
import type { Link } from './links.ts';
import type { Move, Subject } from './subject.ts';

/** The kinds of evidence, weakest first. A change takes its verdict from the strongest. */
const grounds = [
  'hint',
  'entity',
  'contrary-word',
  'vague-word',
  'unplaced-figure',
  'word',
  'soft-word',
  'wrong-figure',
  'figure',
  'conflict',
] as const;
export type Ground = (typeof grounds)[number];

export interface Ruling {
  status: Exclude<NoteStatus, 'silent' | 'not-supplied'>;
  ground: Ground;
  claim: Claim;
}

/** What the claims have shown so far. */
export class Rulings {
  readonly #best = new Map<Subject, Ruling>();
  /** The numbers that a figure accounts for. A drafted line has a source, but no link. */
  readonly confirmed = new Map<Move, { source: NoteSource; link?: Link }>();
  /** The claims that are about some change. */
  readonly placed = new Set<Claim>();
  /** Those that settle a number, and those that only hint at one or are about something else, such as a text. */
  readonly onNumbers = new Set<Claim>();
  readonly onOthers = new Set<Claim>();

  /** The entities for which the notes give single values. */
  readonly itemised = new Set<Thing>();

  constructor(verbatim: ReadonlyMap<Subject, Statement>) {
    for (const [{ thing, moves }, { source }] of verbatim) {
      this.itemised.add(thing);
      for (const move of moves) this.confirmed.set(move, { source });
    }
  }

  confirm(move: Move, link: Link): void {
    this.confirmed.set(move, { source: link.claim.statement.source, link });
  }

  add({ claim, subject }: Link, status: Ruling['status'], ground: Ground): void {
    this.placed.add(claim);
    (subject.moves.length > 0 && status !== 'unclear' ? this.onNumbers : this.onOthers).add(claim);
    if (ground !== 'hint' && ground !== 'entity') this.itemised.add(subject.thing);
    const best = this.#best.get(subject);
    const lead = best ? grounds.indexOf(ground) - grounds.indexOf(best.ground) : 1;
    if (lead > 0 || (lead === 0 && status === 'ok' && best?.status !== 'ok'))
      this.#best.set(subject, { status, ground, claim });
  }

  of(subject: Subject): Ruling | undefined {
    return this.#best.get(subject);
  }
}
