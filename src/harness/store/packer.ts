import type { Metric, Metrics } from '../game.ts';
import { put } from '../metrics.ts';

const pageBytes = 2 ** 18;

/**
 * Holds a million runs in little memory. Each list of names is kept once, and the values are lines of JSON outside the
 * JavaScript heap, which the collector lets grow to several times what is live in it.
 */
export class Packer {
  private readonly numbers = new Map<string, number>();
  private readonly lists: string[][] = [];
  private last = -1;
  private readonly pages: Buffer[] = [];
  private used = pageBytes;

  /** Returns the place to unpack them from. */
  pack(metrics: Metrics): number {
    const line = `${JSON.stringify([...Object.values(metrics), this.numberOf(Object.keys(metrics))])}\n`;
    const size = Buffer.byteLength(line);
    if (this.used + size > pageBytes) {
      this.pages.push(Buffer.allocUnsafe(Math.max(size, pageBytes)));
      this.used = 0;
    }
    const place = (this.pages.length - 1) * pageBytes + this.used;
    this.used += this.pages.at(-1)!.write(line, this.used);
    return place;
  }

  unpack(place: number): Metrics {
    const page = this.pages[Math.floor(place / pageBytes)]!;
    const start = place % pageBytes;
    const values = JSON.parse(page.toString('utf8', start, page.indexOf(0x0a, start))) as Metric[];
    const metrics: Record<string, Metric> = {};
    for (const [index, name] of this.lists[values.pop() as number]!.entries()) put(metrics, name, values[index]!);
    return metrics;
  }

  private numberOf(names: string[]): number {
    const last = this.lists[this.last];
    if (last?.length === names.length && names.every((name, index) => name === last[index])) return this.last;
    const key = JSON.stringify(names);
    if (!this.numbers.has(key)) this.numbers.set(key, this.lists.push(names) - 1);
    return (this.last = this.numbers.get(key)!);
  }
}
