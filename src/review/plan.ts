import type { KeyPath } from '../config/loaded.ts';
import type { ReviewConfig } from '../config/sections/review.ts';
import { reviewCurve } from './curve.ts';
import { reviewDerived } from './derived.ts';
import { reviewGroup } from './groups.ts';
import type { Item } from './item.ts';
import type { Reviewed } from './observation.ts';
import { reviewParity } from './parity.ts';
import { reviewReference } from './references.ts';
import { reviewRowRule } from './row-rules.ts';
import { reviewUnlocks } from './unlocks.ts';

export const reviewPasses = ['derived', 'parity', 'review', 'pacing'] as const;
export type ReviewPass = (typeof reviewPasses)[number];

/** One item of the config, ready to be reviewed on either side. */
export interface Task {
  path: KeyPath;
  pass: ReviewPass;
  /** It looks for structural faults, so it runs before the rest. */
  structural: boolean;
  settings: unknown;
  review(item: Item): Reviewed;
}

export function tasksOf(config: ReviewConfig): Task[] {
  const each = <T>(
    key: string,
    items: Record<string, T> | undefined,
    pass: ReviewPass,
    review: (item: Item, settings: T) => Reviewed,
  ): Task[] =>
    Object.entries(items ?? {}).map(([name, settings]) => ({
      path: [key, name],
      pass,
      structural: key === 'references' || key === 'unlocks',
      settings,
      review: (item) => review(item, settings),
    }));
  const { curve = [] } = config;
  const curveTask: Task = {
    path: ['curve'],
    pass: 'pacing',
    structural: false,
    settings: curve,
    review: (item) => reviewCurve(item, curve),
  };
  return [
    ...each('references', config.references, 'derived', reviewReference),
    ...each('unlocks', config.unlocks, 'pacing', reviewUnlocks),
    ...each('derived', config.derived, 'derived', reviewDerived),
    ...each('rowRules', config.rowRules, 'derived', reviewRowRule),
    ...each('parity', config.parity, 'parity', reviewParity),
    ...each('groups', config.groups, 'review', reviewGroup),
    ...(curve.length > 0 ? [curveTask] : []),
  ];
}
