/** What an operator can set: TOML from the coordinator, and variables. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { reportBudget } from '../../electron/mining/miner/budget.ts';
import { scoreThreads } from '../../electron/mining/miner/device.ts';
import { applySettings } from '../../electron/mining/miner/settings.ts';
import { temporaryFolder } from '../app/support/temporary.ts';

describe('backend_toml', () => {
  const BEFORE = { yielding: false, utilization: 40, screen: { probeSweeps: 100 } };
  const applied = (toml: string) => {
    const warnings: string[] = [];
    return { settings: applySettings(BEFORE, toml, (text) => warnings.push(text)), warnings };
  };

  it('beats the flags, key by key', () => {
    const screen = 'enabled = false\nkeep_denominator = 100_000\naudit_denominator = 0\nprobe_reads_log2 = 5';
    expect(applied(`num_sweeps = 7\nyielding = true\n[screen]\n${screen}`)).toEqual({
      settings: {
        numSweeps: 7,
        yielding: true,
        utilization: 40,
        screen: { enabled: false, keepDenominator: 100_000, auditDenominator: 0, probeReadsLog2: 5, probeSweeps: 100 },
      },
      warnings: [],
    });
  });

  it.each([
    ['num_sweeps = 0', 'num_sweeps is ignored: it must be a whole number from 1 to 4,294,967,295.'],
    ['num_sweeps = 5.0', 'a whole number'],
    ['utilization = 101', 'from 1 to 100.'],
    ['yielding = "yes"', 'true or false'],
    ['screen.keep_denominator = 1', 'screen.keep_denominator is ignored'],
    ['screen.audit_denominator = 1', '0 or a whole number from 2 to 1,000,000'],
    ['screen.probe_reads_log2 = 6', 'from 2 to 5'],
    ['screen.probe_sweeps = 9223372036854775807', 'from 1 to 2,048'],
    ['screen.num_sweeps = 5', 'screen.num_sweeps is ignored: it is unknown.'],
    ['constructor = 1', 'unknown'],
    ['screen = [1]', 'it must be a table'],
    ['yielding = true\nsecret = ', 'The settings are ignored: they are not TOML at line 2, column 10.'],
  ])('warns of %j, and changes nothing', (toml, warning) => {
    expect(applied(toml)).toEqual({ settings: BEFORE, warnings: [expect.stringContaining(warning)] });
  });
});

it('scores on four threads unless QUIP_SCORE_THREADS is a count', () => {
  const threads = [undefined, '9', '0', '-1', 'many', '1.5'].map((text) => scoreThreads({ QUIP_SCORE_THREADS: text }));
  expect(threads).toEqual([4, 9, 4, 4, 4, 4]);
});

describe('the time budget', () => {
  function logOf(env: NodeJS.ProcessEnv, seconds: number): string[] {
    vi.useFakeTimers({ now: 0 });
    onTestFinished(() => void vi.useRealTimers());
    const lines: string[] = [];
    const read = () => {
      const now = Date.now() / 1000;
      const spent = { poll: now / 2, upload: now / 10, download: 0, score: 0, consumer: 0, spin: 0 };
      return { uptimeSeconds: now, attempts: 3 * now, seconds: { ...spent, throttle: Math.max(0, now - 24) / 5 } };
    };
    const timer = reportBudget(read, (_, line) => lines.push(line), env) as NodeJS.Timeout | undefined;
    vi.advanceTimersByTime(1000 * seconds);
    clearInterval(timer);
    return lines;
  }

  it('gives each window its own shares, in the log and as JSON lines', () => {
    const path = join(temporaryFolder(), 'budget.jsonl');
    expect(
      logOf({ QUIP_DRIVER_BUDGET: '1', QUIP_DRIVER_BUDGET_WINDOW: '24', QUIP_DRIVER_BUDGET_OUT: path }, 50),
    ).toEqual([
      '[budget] win=1 up=0.4min att/s=3.00 | poll=50.0% ul=10.0% dl=0.0% score=0.0% consumer=0.0% throttle=0.0% spin=0.0% unacct=40.0%',
      '[budget] win=2 up=0.8min att/s=3.00 | poll=50.0% ul=10.0% dl=0.0% score=0.0% consumer=0.0% throttle=20.0% spin=0.0% unacct=20.0%',
    ]);
    const saved = readFileSync(path, 'utf8').trim().split('\n');
    expect(saved.map((line) => JSON.parse(line))).toMatchObject([
      { window: 1, seconds: 24, attemptsPerSecond: 3 },
      { window: 2, uptimeSeconds: 48, percent: { throttle: 20, unaccounted: 20 } },
    ]);
  });

  it('is off unless the variable is 1', () => {
    expect(logOf({ QUIP_DRIVER_BUDGET: 'true' }, 100)).toEqual([]);
  });

  it('warns of a bad window or file, and goes on', () => {
    const env = { QUIP_DRIVER_BUDGET: '1', QUIP_DRIVER_BUDGET_WINDOW: 'x', QUIP_DRIVER_BUDGET_OUT: temporaryFolder() };
    expect(logOf(env, 60).join('\n')).toMatch(/WINDOW is ignored.*\n\[budget\] win=1 up=1.0min.*\n.*not be saved/);
  });
});
