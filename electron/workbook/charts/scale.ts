/** Where numbers fall along an axis, and round numbers to mark it with. */
import type { Tick } from '../../api/charts.ts';

export type Labeller = (value: number) => string;

/** The least and greatest of the numbers that it was shown. */
export class Span {
  low = Infinity;
  high = -Infinity;
  count = 0;
  areWhole = true;

  add(value: number): void {
    if (value < this.low) this.low = value;
    if (value > this.high) this.high = value;
    this.areWhole &&= Number.isInteger(value);
    this.count++;
  }
}

/** The least of 1, 2 and 5 times a power of ten that is no less. */
export function roundStep(least: number): number {
  const power = Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least * (1 - 1e-9))!;
}

/** Takes the dust of binary arithmetic off a multiple of a round step. */
export const multiple = (step: number, times: number): number => Number((step * times).toPrecision(15));

/** By the first labeller that tells them all apart. */
export function distinctLabels(values: readonly number[], labellers: readonly Labeller[]): string[] {
  const label = labellers.find((labeller) => new Set(values.map(labeller)).size === values.length) ?? String;
  return values.map((value) => label(value));
}

export class Scale {
  readonly low: number;
  readonly high: number;

  constructor(low: number, high: number) {
    this.low = low;
    this.high = high;
  }

  /** From one round number to another, with about that many ticks between. */
  static around({ low, high }: Pick<Span, 'low' | 'high'>, ticks: number): Scale {
    if (low > high) return new Scale(0, 1);
    const size = Math.max(Math.abs(low), Math.abs(high));
    // Values that differ only past the digits of a label are drawn level.
    const margin = high - low > Math.max(size * 1e-9, 1e-300) ? 0 : size > 1e-290 ? size / 10 : 1;
    const step = roundStep(high / ticks - low / ticks + (2 * margin) / ticks);
    const [first, last] = [Math.floor((low - margin) / step), Math.ceil((high + margin) / step)];
    return new Scale(
      Math.max(multiple(step, first), -Number.MAX_VALUE),
      Math.min(multiple(step, last), Number.MAX_VALUE),
    );
  }

  /** From 0 to 1. The halves keep the widest spans finite. */
  place(value: number): number {
    return (value / 2 - this.low / 2) / (this.high / 2 - this.low / 2);
  }

  ticks(most: number, labellers: readonly Labeller[], leastStep = 0): Tick[] {
    const step = Math.max(leastStep, roundStep(this.high / most - this.low / most));
    const [first, last] = [Math.ceil(this.low / step - 1e-9), Math.floor(this.high / step + 1e-9)];
    const values = Array.from({ length: last - first + 1 }, (_, i) => multiple(step, first + i));
    return distinctLabels(values, labellers).map((label, i) => ({ at: this.place(values[i]!), label }));
  }
}
