import { Fault } from '../shared/fault.ts';

/** The game failed in a tree that could not borrow the checkout's packages, which may be all that is wrong with it. */
export class MissingPackages extends Fault {}
