import { Type } from '@sinclair/typebox';
import { section } from './common.ts';

export const causesSection = section(
  {
    maxRuns: Type.Optional(
      Type.Integer({
        minimum: 0,
        description: "The runs for finding causes; 0 turns it off. Default: twice the verdict's, and 20,000 at least.",
      }),
    ),
    reachRuns: Type.Optional(
      Type.Integer({
        minimum: 0,
        description:
          "The runs for measuring reach; 0 turns it off. Default: as many as the verdict's, and 1,000 at least.",
      }),
    ),
  },
  'The budget for naming causes, which never alters the verdict.',
);
