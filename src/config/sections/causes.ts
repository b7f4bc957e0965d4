import { type Static, Type } from '@sinclair/typebox';
import { section } from './common.ts';

export const causesSection = section(
  {
    maxRuns: Type.Optional(
      Type.Integer({ minimum: 0, description: 'The runs that finding causes may ask for. 0 turns it off.' }),
    ),
    reach: Type.Optional(
      Type.Integer({ minimum: 0, description: 'The most changed values whose reach is measured. 0 turns it off.' }),
    ),
  },
  'The budget for naming causes, which never alters the verdict.',
);
export type CausesConfig = Static<typeof causesSection>;
