import type { Place } from './fault.ts';

/** `error` fails the check and `warn` makes the verdict a warning. `info` changes nothing. */
export type Severity = 'info' | 'warn' | 'error';

export interface Finding {
  rule: string;
  severity: Severity;
  /** The entity, band or table that the finding is about. */
  subject: string;
  /** Plain text, never markup: whole sentences with the figures in them. */
  message: string;
  fix?: string;
  file?: string;
  line?: number;
  /** The table value concerned. */
  address?: string;
  /** The user's own line, such as a patch note. */
  quote?: string;
  /** Text to paste: a corrected note or a config line. */
  suggestion?: string;
  /** Other places involved, such as the first of two duplicates. */
  related?: Place[];
  /** Against the base. A `standing` finding never fails the check, and a `resolved` one is only information. */
  trend?: 'new' | 'worse' | 'standing' | 'resolved';
}

type Details = Omit<Finding, 'rule' | 'severity'>;

/** Makes findings at their rules' default severities. The gate applies the config's `rules` afterwards. */
export function findingsOf<Rule extends string>(
  defaults: Record<Rule, Severity | 'off'>,
): (rule: Rule, details: Details) => Finding {
  return (rule, details) => {
    const level: Severity | 'off' = defaults[rule];
    return { rule, severity: level === 'off' ? 'info' : level, ...details };
  };
}
