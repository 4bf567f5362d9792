import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_YIELD_SETTINGS, yieldSettings, type YieldSettings } from '../api/yielding.ts';
import { refusalFor } from '../platform/file-faults.ts';
import { Replacement } from '../platform/replace-file.ts';

const pathIn = (home: string): string => join(home, 'yielding.json');

function stored(home: string): Partial<Record<string, unknown>> {
  try {
    return { ...(JSON.parse(readFileSync(pathIn(home), 'utf8')) as object) };
  } catch {
    return {};
  }
}

/** A setting that is absent or damaged has its default. */
export function readYieldSettings(home: string): YieldSettings {
  const values = stored(home);
  const sound = Object.entries(yieldSettings.shape).filter(([name, schema]) => schema.safeParse(values[name]).success);
  return { ...DEFAULT_YIELD_SETTINGS, ...Object.fromEntries(sound.map(([name]) => [name, values[name]])) };
}

export function changeYieldSettings(home: string, change: Partial<YieldSettings>): void {
  try {
    mkdirSync(home, { recursive: true });
    using replacement = new Replacement(pathIn(home));
    writeFileSync(replacement.temporary, `${JSON.stringify({ ...stored(home), ...change }, null, 2)}\n`);
    replacement.commit();
  } catch (error) {
    throw refusalFor('save', pathIn(home), error);
  }
}
