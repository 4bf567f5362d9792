/** The operator's settings, which the coordinator passes on as TOML. A fault earns a warning, and changes nothing. */
import { TomlError, parse } from 'smol-toml';
import { counted } from '../../platform/file-faults.ts';
import type { ScreenSettings } from '../driver/driver.ts';
import { MAX_SWEEPS } from './capabilities.ts';

export interface Settings {
  readonly numSweeps?: number;
  readonly utilization: number;
  readonly yielding: boolean;
  readonly screen: ScreenSettings;
}

interface Rule {
  readonly expected: string;
  /** Undefined for a value that is not allowed. */
  read(value: unknown): number | boolean | undefined;
}

const flag: Rule = { expected: 'true or false', read: (value) => (typeof value === 'boolean' ? value : undefined) };

const whole = (lowest: number, highest: number): Rule => ({
  expected: `a whole number from ${lowest} to ${counted(highest)}`,
  read: (value) => (typeof value === 'bigint' && value >= lowest && value <= highest ? Number(value) : undefined),
});

const orZero = (rule: Rule): Rule => ({
  expected: `0 or ${rule.expected}`,
  read: (value) => (value === 0n ? 0 : rule.read(value)),
});

type Keys<T> = ReadonlyMap<string, readonly [keyof T, Rule]>;

const TOP_KEYS: Keys<Settings> = new Map([
  ['num_sweeps', ['numSweeps', whole(1, MAX_SWEEPS)]],
  ['utilization', ['utilization', whole(1, 100)]],
  ['yielding', ['yielding', flag]],
] as const);

const SCREEN_KEYS: Keys<ScreenSettings> = new Map([
  ['enabled', ['enabled', flag]],
  ['keep_denominator', ['keepDenominator', whole(2, 100_000)]],
  ['audit_denominator', ['auditDenominator', orZero(whole(2, 1_000_000))]],
  ['probe_reads_log2', ['probeReadsLog2', whole(2, 5)]],
  ['probe_sweeps', ['probeSweeps', whole(1, 2048)]],
] as const);

type Warn = (message: string) => void;

function overlay<T>(previous: T, table: object, keys: Keys<T>, prefix: string, warn: Warn): T {
  let settings = previous;
  for (const [key, written] of Object.entries(table)) {
    const [name, rule] = keys.get(key) ?? [];
    const value = rule?.read(written);
    if (name !== undefined && value !== undefined) settings = { ...settings, [name]: value };
    else warn(`The setting ${prefix}${key} is ignored: it ${rule ? `must be ${rule.expected}` : 'is unknown'}.`);
  }
  return settings;
}

function tableOf(toml: string, warn: Warn): Record<string, unknown> {
  try {
    return parse(toml, { integersAsBigInt: true });
  } catch (error) {
    // The parser's own message quotes the text, which may hold secrets.
    const place = error instanceof TomlError ? ` at line ${error.line}, column ${error.column}` : '';
    warn(`The settings are ignored: they are not TOML${place}.`);
    return {};
  }
}

export function applySettings(previous: Settings, toml: string, warn: Warn): Settings {
  const { screen = {}, ...top } = tableOf(toml, warn);
  const settings = overlay(previous, top, TOP_KEYS, '', warn);
  if (screen !== null && typeof screen === 'object' && !Array.isArray(screen))
    return { ...settings, screen: overlay(previous.screen, screen, SCREEN_KEYS, 'screen.', warn) };
  warn('The setting screen is ignored: it must be a table.');
  return settings;
}
