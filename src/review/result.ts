/** The design review's figures. Its findings are in the report's own list. */
export interface ReviewResult {
  groups: unknown[];
}
