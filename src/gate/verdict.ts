import { defaultLevels } from '../config/rules.ts';
import { levelOf, type RuleSettings } from '../config/sections/common.ts';
import type { Report, Verdict } from '../report/report.ts';
import type { Finding } from '../shared/finding.ts';
import type { Table } from '../tables/tree.ts';

export type Ruling = (finding: Finding) => Finding | undefined;

/** Gives a finding the level that its table or the config sets for its rule. One that is off is dropped. */
export function rulingBy(rules: RuleSettings = {}, tables: readonly Table[] = []): Ruling {
  const ofTable = new Map(tables.map(({ file, options }) => [file, options.rules]));
  return (finding) => {
    const { rule, trend, address = '', file = '' } = finding;
    const own = ofTable.get(file) ?? ofTable.get(address.slice(0, address.indexOf(':')));
    const set = levelOf(own?.[rule] ?? rules[rule]);
    if ((set ?? defaultLevels[rule]) === 'off') return undefined;
    const severity = set === 'warn' || set === 'error' ? set : finding.severity;
    if (trend === 'resolved') return { ...finding, severity: 'info' };
    return { ...finding, severity: trend === 'standing' && severity === 'error' ? 'warn' : severity };
  };
}

export function verdictOf({ errors, findings, method }: Pick<Report, 'errors' | 'findings' | 'method'>): Verdict {
  if (errors.length > 0 || method.shard !== undefined) return 'error';
  if (findings.some(({ severity }) => severity === 'error')) return 'fail';
  // What the base has too is not this change's doing. Only a structural fault is worth a warning on every change.
  const counts = ({ rule, trend }: Finding): boolean => trend !== 'standing' || defaultLevels[rule] === 'error';
  return findings.some((finding) => finding.severity === 'warn' && counts(finding)) ? 'warn' : 'pass';
}
