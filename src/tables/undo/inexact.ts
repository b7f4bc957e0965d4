/** Thrown where no edit of the text is known to undo a difference and nothing else. */
export class Inexact extends Error {}
