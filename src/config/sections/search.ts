import { type Static, Type } from '@sinclair/typebox';
import { amount, named, section, text } from './common.ts';

export const leastSearchRuns = 200;

const choices = Type.Array(Type.Unsafe<string | number | boolean>({ type: ['string', 'number', 'boolean'] }), {
  minItems: 1,
  uniqueItems: true,
  description: 'The values to choose from. A single value holds the param there.',
});

const range = section({
  min: Type.Optional(amount('The lowest value to try.')),
  max: Type.Optional(amount('The highest value to try.')),
  step: Type.Optional(amount('The distance between values. Default: about a twentieth of the range.')),
  table: Type.Optional(text("In place of a range: a table, or a list in one, whose rows' keys are the choices.")),
});

const param = Type.Union([choices, range]);
export type ParamConfig = Static<typeof param>;

const search = section({
  maximise: Type.Optional(text('The metric to raise, written as a band is: score, won, grade=A or p90(gold).')),
  minimise: Type.Optional(text('The metric to lower.')),
  params: Type.Optional(named(param, "The params to move, with nested ones named a.b. Default: the scenario's own.")),
  maxRuns: Type.Optional(
    Type.Integer({ minimum: leastSearchRuns, description: 'The budget. Default: five times sampling.maxRuns.' }),
  ),
});
export const searchSection = named(search, 'What `balance-gate search` looks for, by scenario.');
