/** Other people's data files, which live in `shared/` beside the checkout and are not part of the project. */
import { existsSync, globSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, it } from 'vitest';

const SHARED = resolve(import.meta.dirname, '..', '..', '..', 'shared');

export const sharedPath = (...parts: string[]): string => join(SHARED, ...parts);

/** The sorted names that match a pattern such as `workbooks/poi/*.xlsx`, each ready for `sharedPath`. */
export const sharedFiles = (pattern: string): string[] => globSync(pattern, { cwd: SHARED }).sort();

/** The rows of a CSV file that has headings and no quotes. */
export function sharedTable(path: string): Partial<Record<string, string>>[] {
  const lines = readFileSync(sharedPath(path), 'utf8').trim().split(/\r?\n/);
  const [headings = [], ...rows] = lines.map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(headings.map((heading, column) => [heading, row[column]])));
}

/** A suite that needs a shared folder. Without the folder it is reported as skipped, with the reason. */
export function describeWithShared(folder: string, title: string, suite: () => void): void {
  if (existsSync(sharedPath(folder))) describe(title, suite);
  else it.skip(`${title} (../shared/${folder} is absent)`);
}
