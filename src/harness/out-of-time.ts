import { Fault } from '../shared/fault.ts';

/** The time budget ran out. Unlike a crash, this says nothing about the game that was being played. */
export class OutOfTime extends Fault {}
