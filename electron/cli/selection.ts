import { Refusal } from '../api/refusal.ts';

/** The entries whose names begin with the prefix. `noun` says what they are, for a refusal. */
export function selectByPrefix<T>(
  noun: string,
  named: Readonly<Record<string, T>>,
  prefix = '',
): [name: string, entry: T][] {
  const selected = Object.entries(named).filter(([name]) => name.startsWith(prefix));
  if (selected.length === 0)
    throw new Refusal(`No ${noun} begins with "${prefix}"; they are ${Object.keys(named).join(', ')}.`);
  return selected;
}
