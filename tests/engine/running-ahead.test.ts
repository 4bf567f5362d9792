import { expect, it, onTestFinished, vi } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import { StripPacker } from '../../electron/addon/strips.ts';
import { SHEET_SELF_TESTS } from '../../electron/workbook/checks/selftest.ts';
import { CPU } from '../support/backends.ts';

/** The GPU learns that a strip fell short only after it has run the rest of the batch. This makes the CPU do that too. */
function runAheadLikeAGpu() {
  const { SheetEngine } = addon();
  const seen = { shortfalls: 0 };
  const pack = vi.spyOn(StripPacker.prototype, 'pack');
  onTestFinished(() => pack.mockRestore());
  class RunsAhead extends SheetEngine {
    override run(packed: Float64Array, timings?: Float64Array) {
      const [strips] = pack.mock.lastCall;
      const shortfall = super.run(packed, timings);
      const later = strips.slice((shortfall?.strip ?? Infinity) + 1);
      for (const strip of later) super.run(new StripPacker().pack([strip]));
      if (later.length > 0) seen.shortfalls++;
      return shortfall;
    }
  }
  Object.assign(addon(), { SheetEngine: RunsAhead });
  onTestFinished(() => void Object.assign(addon(), { SheetEngine }));
  return seen;
}

it.each(['sheet.random.small', 'sheet.stages'])(
  '%s holds when later strips run before an earlier one is mended',
  (name) => {
    const seen = runAheadLikeAGpu();
    SHEET_SELF_TESTS[name]!(CPU);
    expect(seen.shortfalls).toBeGreaterThan(0);
  },
);
