import { Refusal } from '../api/refusal.ts';

/** The entries whose names begin with the prefix. `noun` says what they are, for a refusal. */
export function selectByPrefix<T>(
  noun: string,
  named: Readonly<Record<string, T>>,
  prefix = '',
): [name: string, entry: T][] {
  const selected = Object.entries(named).filter(([name]) => name.startsWith(prefix));
  if (selected.length > 0) return selected;
  throw new Refusal(
    `No ${noun} begins with "${prefix}"; they are ${nearNames(Object.keys(named), prefix).join(', ')}.`,
  );
}

/** There are hundreds, so names are cut after the first dotted part in which the prefix goes wrong. */
function nearNames(names: readonly string[], prefix: string): string[] {
  const stem = prefix.slice(0, prefix.lastIndexOf('.') + 1);
  const near = names.filter((name) => name.startsWith(stem));
  if (near.length === 0) return nearNames(names, stem.slice(0, -1));
  return [...new Set(near.map((name) => stem + name.slice(stem.length).replace(/\..*/, '.*')))];
}
