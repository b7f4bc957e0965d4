import { figure } from '../shared/computed-figures.ts';
import type { Reviewed } from './observation.ts';
import type { CurveResult, GroupResult } from './result.ts';

/** `asides` collects, by address, what a finding on an option should add. */
function compareGroup(group: GroupResult, old: GroupResult | undefined, asides: Map<string, string>): void {
  const before = new Map(old?.options.map((option) => [option.address, option]));
  const baseMedian = old?.spread?.median;
  if (group.spread) group.spread.baseMedian = baseMedian;
  const medianMoved = baseMedian !== undefined && baseMedian !== group.spread?.median;
  group.moved = group.options.length !== old?.options.length;
  for (const option of group.options) {
    const was = before.get(option.address);
    if (was) option.base = { value: was.value, verdict: was.verdict };
    if (was?.value === option.value && medianMoved && option.flag) {
      asides.set(option.address, ` Its own stat did not change: the median moved from ${figure(baseMedian)}.`);
    }
    if (was?.value === option.value && was.verdict === option.verdict) continue;
    group.moved = true;
    if (old) option.shown = true;
    if (was && was.value !== option.value && (option.picks ?? option.wins)) {
      option.remarks.push('telemetry predates this change');
      asides.set(option.address, ' The telemetry predates this change to its stat.');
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
  const asides = new Map<string, string>();
  for (const group of head.groups ?? []) {
    const old = base?.groups?.find(({ role }) => role === group.role);
    compareGroup(group, old, asides);
  }
  for (const { finding } of head.observations) finding.message += asides.get(finding.address ?? '') ?? '';
  for (const curve of head.curves ?? [])
    compareCurve(
      curve,
      base?.curves?.find(({ player }) => player === curve.player),
    );
  for (const check of head.checks ?? []) check.baseMisses = base?.checks?.[0]?.misses;
}
