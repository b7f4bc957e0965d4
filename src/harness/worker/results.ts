import { openSync, writeSync } from 'node:fs';

const holdNanoseconds = 20_000_000n;

/** The file that the runner reads results from. */
export class Results {
  // Kept from before the game loads, since games replace clocks.
  private readonly now = process.hrtime.bigint.bind(process.hrtime);
  private readonly fd: number;
  private held = '';
  private writtenAt = 0n;

  constructor(path: string) {
    this.fd = openSync(path, 'a');
  }

  /** A write takes as long as a quick run, so those of quick runs are gathered for a moment. */
  add(line: string, mayHold: boolean): void {
    this.held += `${line}\n`;
    if (!mayHold || this.now() - this.writtenAt > holdNanoseconds) this.flush();
  }

  flush(): void {
    if (this.held) writeSync(this.fd, this.held);
    this.held = '';
    this.writtenAt = this.now();
  }
}
