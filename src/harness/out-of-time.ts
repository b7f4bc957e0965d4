import { Fault } from '../shared/fault.ts';

/** The time budget ran out. Unlike a crash, this says nothing about the game that was being played. */
export class OutOfTime extends Fault {}

/** The result of `work`, or the Fault of a game that cannot be played. Running out of time is still thrown. */
export async function attempt<T>(work: () => T | Promise<T>): Promise<T | Fault> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Fault && !(error instanceof OutOfTime)) return error;
    throw error;
  }
}
