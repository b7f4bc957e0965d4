import { Fault } from '../shared/fault.ts';

/** A tree's setup or build failed, so its game was never started. */
export class SetupFailed extends Fault {}
