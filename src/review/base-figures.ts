import type { Reviewed } from './observation.ts';
import type { CurveResult, GroupResult } from './result.ts';

function compareGroup(group: GroupResult, old: GroupResult | undefined, stale: Set<string>): void {
  const before = new Map(old?.options.map((option) => [option.address, option]));
  if (group.spread) group.spread.baseMedian = old?.spread?.median;
  group.moved = group.options.length !== old?.options.length;
  for (const option of group.options) {
    const was = before.get(option.address);
    if (was) option.base = { value: was.value, verdict: was.verdict };
    if (was?.value === option.value && was.verdict === option.verdict) continue;
    group.moved = true;
    if (old) option.shown = true;
    if (was && was.value !== option.value && (option.picks ?? option.wins)) {
      option.remarks.push('telemetry predates this change');
      stale.add(option.address);
    }
  }
}

function compareCurve(curve: CurveResult, old: CurveResult | undefined): void {
  for (const point of curve.points) {
    const was = old?.points.find(({ minute }) => minute === point.minute);
    if (was) point.base = { demand: was.demand, available: was.available, margin: was.margin };
  }
  curve.moved = curve.points.some(
    ({ demand, available, base }) => demand !== base?.demand || available !== base.available,
  );
}

/** Sets the base's figures beside the head's, for one item. */
export function addBaseFigures(head: Reviewed, base: Reviewed | undefined): void {
  const stale = new Set<string>();
  for (const group of head.groups ?? [])
    compareGroup(
      group,
      base?.groups?.find(({ role }) => role === group.role),
      stale,
    );
  for (const { finding } of head.observations) {
    if (stale.has(finding.address ?? '')) finding.message += ' The telemetry predates this change to its stat.';
  }
  for (const curve of head.curves ?? [])
    compareCurve(
      curve,
      base?.curves?.find(({ player }) => player === curve.player),
    );
  for (const check of head.checks ?? []) check.baseMisses = base?.checks?.[0]?.misses;
}
