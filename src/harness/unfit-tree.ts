import { Fault } from '../shared/fault.ts';

/** A tree lacks its packages, or would play another's files. Nothing may be wrong with the game itself. */
export class UnfitTree extends Fault {}
