/** Readers of the values of flags. */
import { InvalidArgumentError, type Command, type Option } from 'commander';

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

/** Adds a group of flags to a command, and returns the way to read those that were given. */
export function withOptions(
  command: Command,
  group: string,
  options: readonly Option[],
): () => Record<string, unknown> {
  for (const option of options) command.addOption(option.helpGroup(group));
  const names = options.map((option) => option.attributeName());
  return () => Object.fromEntries(Object.entries(command.opts()).filter(([name]) => names.includes(name)));
}
