import { reviewDesign } from '../../review/review.ts';
import type { Change } from '../../tables/change.ts';
import type { Filling } from '../filling.ts';
import type { Sides } from '../sides.ts';

/** The passes that need only tables. False if a structural fault makes the later passes pointless. */
export async function reviewPass(filling: Filling, { head, base, loaded }: Sides, changes: Change[]): Promise<boolean> {
  const review = await reviewDesign({
    config: loaded.config,
    locate: loaded.locate,
    head: { tables: head.tables, files: head.snapshot },
    base: base && { tables: base.tables, files: base.snapshot, config: base.loaded?.config ?? {} },
    changes,
    blocks: (finding) => filling.ruling(finding)?.severity === 'error',
  });
  const { report } = filling;
  report.review = review.result;
  filling.add(review.findings);
  filling.touch(...review.touched);
  for (const { name, status, reason } of review.passes) filling.outcome(name, status, reason);
  Object.assign(report.method.thresholds, review.thresholds);
  Object.assign(report.method.formulas, review.formulas);
  report.method.notSupplied.push(...review.notSupplied);
  if (review.structural) filling.skipReason = 'a dangling reference or an unlock cycle must be fixed first';
  return !review.structural;
}
