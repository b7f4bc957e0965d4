import { bandFinding } from '../bands/findings.ts';
import { counted } from '../shared/figures.ts';
import type { Finding } from '../shared/finding.ts';
import type { Change } from '../tables/change.ts';
import type { Reach } from './result.ts';

/** With `isDeclared`, some runs were taken to be unaltered because `uses` says so. */
export function uncoveredFindings(reach: readonly Reach[], changes: readonly Change[], isDeclared: boolean): Finding[] {
  const addresses = new Set(reach.filter(({ scope }) => scope === 'uncovered').map(({ address }) => address));
  const uncovered = changes.filter(({ address }) => addresses.has(address));
  const [first] = uncovered;
  if (!first) return [];
  const names = uncovered.slice(0, 5).map(({ entity, field }) => `${entity} ${field}`.trim());
  const rest = uncovered.length > 5 ? ` and ${counted(uncovered.length - 5, 'other value')}` : '';
  return [
    bandFinding('band/uncovered', {
      subject: first.entity,
      message: `${names.join(', ')}${rest} altered no run: the playtests do not cover ${uncovered.length > 1 ? 'them' : 'it'}.`,
      fix:
        (isDeclared ? 'If a scenario does read it, list it in that scenario\'s "uses". Otherwise add' : 'Add') +
        " a scenario in which it matters, and check that the harness goes through the game's own code.",
      file: first.file,
      line: first.line,
      address: first.address,
    }),
  ];
}
