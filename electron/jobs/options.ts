/** What every kind does with the options of a request. */
import { randomInt } from 'node:crypto';
import type { z } from 'zod';
import { Refusal } from '../api/refusal.ts';
import type { Settings } from './kind.ts';

export function checked<T>(schema: z.ZodType<T>, options: unknown): T {
  const parsed = schema.safeParse(options);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  const subject = path.length > 0 ? `The setting ${String(path[0])} is` : 'The settings are';
  throw new Refusal(message.replace(/\.?$/, '.')).within(`${subject} not valid`);
}

/** Null takes back an inherited setting. A branch draws a seed of its own, or it would repeat its job. */
export function settled<T>(schema: z.ZodType<T>, settings: Settings, inherited?: Settings): T {
  const merged: Settings = { ...inherited, ...settings, seed: settings.seed ?? randomInt(2 ** 32) };
  return checked(schema, Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== null)));
}
