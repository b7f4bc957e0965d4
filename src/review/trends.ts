import { atLeast } from '../formulas/operands.ts';
import type { Finding } from '../shared/finding.ts';
import type { Change } from '../tables/change.ts';
import { causeFinder, formerNames } from './causes.ts';
import type { Observation } from './observation.ts';

/** How far an untouched row must drift, as the median moves, before it counts as worse: one point. */
const drift = 0.01;

/** Pairs each of the head's observations with at most one of the base's, exact matches first. */
function pair(
  head: Observation[],
  base: Observation[],
  formerName: Map<string, string>,
): Map<Observation, Observation> {
  const keyOf = (seen: Observation, about: string): string => `${seen.kind ?? seen.finding.rule}\n${about}`;
  const waiting = new Map<string, Observation[]>();
  for (const seen of base.toReversed()) {
    for (const key of seen.about.map((about) => keyOf(seen, about))) {
      if (!waiting.get(key)?.push(seen)) waiting.set(key, [seen]);
    }
  }
  const pairs = new Map<Observation, Observation>();
  const taken = new Set<Observation>();
  const match = (seen: Observation, about: string): void => {
    const candidates = waiting.get(keyOf(seen, about)) ?? [];
    while (!pairs.has(seen) && candidates.length > 0) {
      const old = candidates.pop()!;
      if (taken.has(old)) continue;
      pairs.set(seen, old);
      taken.add(old);
    }
  };
  for (const seen of head) match(seen, seen.about[0]);
  for (const seen of head) for (const about of seen.about) match(seen, formerName.get(about) ?? about);
  return pairs;
}

function isWorse(now: Observation, old: Observation): boolean {
  if (now.rank !== old.rank) return (now.rank ?? 0) > (old.rank ?? 0);
  const [size, before] = [now.size ?? 0, old.size ?? 0];
  const untouched = now.own !== undefined && now.own === old.own;
  return untouched ? size - before >= drift : !atLeast(before, size);
}

function resolved({ finding: { rule, subject, message, file, address } }: Observation): Finding {
  return { rule, severity: 'info', subject, message: `On the base only: ${message}`, file, address, trend: 'resolved' };
}

/** One item's findings, each marked new, worse, standing or resolved. */
export function withTrends(
  head: Observation[],
  base: Observation[],
  changes: readonly Change[],
  formulas: string,
): Finding[] {
  const pairs = pair(head, base, formerNames(changes));
  const causesOf = causeFinder(changes, formulas);
  const continuing = new Set<Observation>();

  const findings = head.map((now): Finding => {
    const { finding } = now;
    const old = pairs.get(now);
    if (!old) return { ...finding, message: finding.message + causesOf(now), trend: 'new' };
    const worse = isWorse(now, old);
    // A dominant option that is now only watched has resolved its old finding.
    if (worse || old.finding.rule === finding.rule) continuing.add(old);
    const was = old.figure !== now.figure && old.figure !== undefined ? ` On the base it was ${old.figure}.` : '';
    if (worse) return { ...finding, message: finding.message + was + causesOf(now), trend: 'worse' };
    const severity = finding.severity === 'error' ? 'warn' : finding.severity;
    return { ...finding, severity, message: finding.message + was, trend: 'standing' };
  });
  return [...findings, ...base.filter((old) => !continuing.has(old)).map(resolved)];
}
