/** Readers of the values of flags. */
import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (lowest: number, highest: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${lowest} to ${highest}.`);
  };

export function finiteNumber(text: string): number {
  if (text.trim() !== '' && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('It must be a number.');
}

export const positiveNumber =
  (highest: number) =>
  (text: string): number => {
    if (Number(text) > 0 && Number(text) <= highest) return Number(text);
    throw new InvalidArgumentError(`It must be a number above 0 and up to ${highest}.`);
  };
