export type NoteStatus =
  'ok' | 'silent' | 'wrong-number' | 'wrong-direction' | 'understated' | 'unclear' | 'not-supplied';

/** What the patch notes say of one change. */
export interface NoteVerdict {
  status: NoteStatus;
  /** The note's line in its source. */
  line?: number;
  /** The notes file. Absent for a pull request description or a commit message. */
  file?: string;
  quote?: string;
}
