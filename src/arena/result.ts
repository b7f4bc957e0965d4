/** What the duels show beyond the bands. */
export interface ArenaResult {
  roster: string[];
  duels: number;
  /** `matrix[i][j]` is how often entry i beats entry j over both seatings, with a draw as half. */
  matrix: (number | null)[][];
  /** The same for the base, in the head's roster order. */
  baseMatrix?: (number | null)[][];
}
