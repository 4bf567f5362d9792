import { readdirSync } from 'node:fs';

/** The names in a folder, and none if it has not been made yet or cannot be read. */
export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
