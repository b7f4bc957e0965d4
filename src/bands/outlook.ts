/** What a band is still likely to take, as of one look. */
export interface Outlook {
  isSettled: boolean;
  headRuns: number;
  baseRuns: number;
}

export const finished: Outlook = { isSettled: true, headRuns: 0, baseRuns: 0 };
