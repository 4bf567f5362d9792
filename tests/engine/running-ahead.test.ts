import { expect, it, onTestFinished } from 'vitest';
import { addon } from '../../electron/addon/addon.ts';
import type { NativeStrip } from '../../electron/addon/sheet-engine.ts';
import { SHEET_SELF_TESTS } from '../../electron/workbook/checks/selftest.ts';
import { CPU } from '../support/backends.ts';

/** The GPU learns that a strip fell short only after it has run the rest of the batch. This makes the CPU do that too. */
function runAheadLikeAGpu() {
  const { SheetEngine } = addon();
  const seen = { shortfalls: 0 };
  class RunsAhead extends SheetEngine {
    override run(strips: readonly NativeStrip[]) {
      const result = super.run(strips);
      for (const later of strips.slice(result.completed + 1)) super.run([later]);
      if (result.completed + 1 < strips.length) seen.shortfalls++;
      return result;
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
