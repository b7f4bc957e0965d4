/** A search has played all the runs that it may. Unlike a Fault, this says nothing about the game. */
export class BudgetSpent extends Error {
  /** `fix` is for a limit that a larger budget would not lift. */
  constructor(readonly fix?: string) {
    super();
  }
}
