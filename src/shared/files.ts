/** The files of one side of a comparison, wherever they are kept. Paths are relative and use forward slashes. */
export interface Files {
  /** Sorted. */
  readonly paths: readonly string[];
  read(path: string): Promise<Uint8Array>;
  /** In bytes, so that an oversized file is refused without being read. */
  size(path: string): Promise<number>;
}
