export const languages = ['javascript', 'typescript', 'python', 'go', 'csharp', 'godot3', 'godot4'] as const;
export type Language = (typeof languages)[number];

export interface FoundTables {
  /** A path or glob, as the config writes it. */
  pattern: string;
  files: number;
  numbers: number;
}

export interface FoundScript {
  name: string;
  command: string;
}

export interface Found {
  /** Absent when no starter is written in the project's language. */
  language?: Language;
  tables: FoundTables[];
  /** Less likely tables, which the config lists as comments. */
  maybeTables: string[];
  /** Files that look like tables, but would fail the check as they are. */
  leftOut: { file: string; line?: number; message: string }[];
  /** Candidates past the limits on size and number. */
  unread: number;
  scripts: FoundScript[];
  changelogs: string[];
}

export interface InitFile {
  file: string;
  role: 'config' | 'workflow' | 'harness';
  /** `planned` is a dry run's `written`. */
  status: 'written' | 'kept' | 'planned';
}

export interface InitResult {
  /** The game's folder in the repository: "." or, in a monorepo, a path. */
  folder: string;
  found: Found;
  files: InitFile[];
  /** False when there is no commit to compare with yet. */
  hasBase: boolean;
}
