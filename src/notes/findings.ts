import { noteRules } from '../config/sections/notes.ts';
import { counted } from '../shared/figures.ts';
import { type Finding, findingsOf } from '../shared/finding.ts';
import { drafted, moveOf } from './lines.ts';
import { addTo } from './match/catalog.ts';
import type { Phantom } from './match/phantoms.ts';
import type { Ruling } from './match/rulings.ts';
import type { Subject } from './match/subject.ts';
import type { NoteVerdict } from './result.ts';
import type { Statement } from './text/outline.ts';

export const noteFinding = findingsOf(noteRules);

export interface Said {
  statement: Statement;
  line: number;
}

const maxQuoteLength = 300;

/** Where a note stands, and its words. */
export function citation({
  statement,
  line,
}: Said): Required<Pick<NoteVerdict, 'quote'>> & Omit<NoteVerdict, 'status'> {
  const { lines, source } = statement;
  const whole = lines
    .slice(0, 4)
    .map(({ raw }) => raw)
    .join(' ');
  const text = lines.length <= 4 ? whole : (lines.find((each) => each.line === line)?.raw ?? whole);
  return {
    ...(line > 0 && { line }),
    ...(source.file !== undefined && { file: source.file }),
    quote: text.length > maxQuoteLength ? `${text.slice(0, maxQuoteLength)}…` : text,
  };
}

/** "Line 3 of CHANGELOG.md", to start a sentence. */
export function placeOf({ statement, line }: Said): string {
  return line === 0 ? "The pull request's title" : `Line ${line} of ${statement.source.label}`;
}

/** A note in a file is annotated there. One in a description or a commit has no file to point at. */
export function locate(said: Said): Pick<Finding, 'file' | 'line' | 'quote'> {
  const { file, line, quote } = citation(said);
  return file === undefined ? { quote } : { file, line, quote };
}

function nameOf({ change }: Subject): string {
  return `${change.entity} ${change.field}`.trim();
}

function about(subject: Subject): Pick<Finding, 'file' | 'line' | 'address' | 'suggestion'> & { subject: string } {
  const { change, thing } = subject;
  const { entity, file, line, address } = change;
  return { subject: entity, file, line, address, suggestion: drafted(change, thing.title).alone };
}

function factOf(subject: Subject): string {
  return `${nameOf(subject)} ${subject.change.kind === 'changed' ? 'went' : 'was'} ${moveOf(subject.change)}`.replace(
    ' went changed',
    ' changed',
  );
}

/** A change that the notes are not honest about. With no ruling it is silent. */
export interface Lapse {
  subject: Subject;
  ruling?: Ruling;
}

/** One finding for each lapse, but one in all for the rows of a scaled column that share theirs. */
export function lapseFindings(lapses: readonly Lapse[]): Finding[] {
  const groups = new Map<string | Lapse, Lapse[]>();
  for (const lapse of lapses) {
    const {
      subject: { change },
      ruling,
    } = lapse;
    const note = ruling ? `${ruling.status} ${placeOf(ruling.claim)}` : '';
    addTo(groups, change.sweep === undefined ? lapse : `${change.sweep} ${note}`, lapse);
  }
  return [...groups.values()].flatMap(([first, ...rest]) => (first ? lapseFinding(first, rest.length) : []));
}

function lapseFinding({ subject, ruling }: Lapse, others: number): Finding[] {
  const along =
    others === 0 ? '' : `, along with the same field of ${counted(others, 'other entity', 'other entities')}`;
  const fact = factOf(subject) + along;
  if (!ruling) {
    const fix =
      others === 0
        ? 'Add a note, or list the field under notes.ignore.'
        : 'Add a note that covers them all, or run `balance-gate notes` for a line each.';
    return [noteFinding('notes/silent', { ...about(subject), message: `${fact}, and no patch note says so.`, fix })];
  }
  const { status, claim } = ruling;
  if (status === 'ok' || status === 'unclear') return [];
  const faults = {
    'wrong-number': 'gives another figure',
    'wrong-direction': 'says the opposite',
    understated: claim.manner === 'soft' ? 'plays it down, with no figure' : 'gives no figure for a change this large',
  };
  const { file, line, quote } = citation(claim);
  return [
    noteFinding(`notes/${status}`, {
      ...about(subject),
      message: `${fact}. ${placeOf(claim)} ${faults[status]}.`,
      fix:
        status === 'understated'
          ? 'Give the figure in the note.'
          : 'Correct the note, or the value if the note is what you meant.',
      quote,
      ...(file !== undefined && { related: [{ file, line }] }),
    }),
  ];
}

export function phantomFinding({ claim, thing, cell }: Phantom): Finding {
  const fact = cell
    ? `${`${thing.id} ${cell.field}`.trim()}, which is still ${String(cell.value)}`
    : `${thing.id}, whose values are all as they were`;
  const table = cell ? { file: cell.file, line: cell.line } : { file: thing.file };
  const note = locate(claim);
  return noteFinding('notes/phantom', {
    subject: thing.id,
    message: `${placeOf(claim)} claims a change to ${fact}.`,
    fix: 'Make the change, or take the claim out of the notes.',
    address: cell?.address ?? thing.address,
    ...(note.file === undefined ? table : { related: [table] }),
    ...note,
  });
}

export function tooBroadFinding(claims: readonly Said[]): Finding[] {
  return claims.slice(0, 1).map((first) =>
    noteFinding('notes/too-broad', {
      subject: first.statement.source.label,
      message: `${counted(claims.length, 'claim')} could be about so many changes that they were not held against them all. ${placeOf(first)} is the first.`,
      fix: 'Name the entity in each note, or check the release in smaller parts.',
      ...locate(first),
    }),
  );
}
