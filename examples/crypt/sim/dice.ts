/** A seeded stream of numbers in [0, 1): a counter, scrambled by an integer hash. */
export class Dice {
  private counter: number;

  /** Each `stream` of a seed is separate, so that a longer fight does not change the rooms after it. */
  constructor(seed: number, stream = 0) {
    this.counter = scramble(seed + scramble(stream));
  }

  /** The next roll, without using it up. */
  peek(): number {
    return (scramble(this.counter) >>> 0) / 2 ** 32;
  }

  roll(): number {
    const value = this.peek();
    this.counter = (this.counter + 0x9e3779b9) | 0;
    return value;
  }

  pick<T>(options: readonly T[]): T {
    return options[Math.floor(this.roll() * options.length)]!;
  }
}

function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}
